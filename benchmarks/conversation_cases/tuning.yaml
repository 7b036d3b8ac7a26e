- turns:
  - say: Cardiff to Porto, 6-10 May 2027, me and my girlfriend, small guesthouse, we like seafood
    plan:
      party: 2
      out: search_flights origin=Cardiff destination=Porto date=2027-05-06
      home: search_flights origin=Porto destination=Cardiff date=2027-05-10
      stay: search_stays city=Porto check_in=2027-05-06 check_out=2027-05-10 kind=guesthouse
      meal: search_restaurants cuisine=seafood
  - say: her sister wants to come as well
    plan:
      party: 3
  - say: add a surf lesson
    plan:
      surf: find_outdoor_trips activity=surfing
- catalog: netlify.swagger2.yaml
  turns:
  - say: show the env vars of the site api-gateway
    plan:
      find: listSites name=api-gateway
      vars: getSiteEnvVars site_id=<find
  - say: only for the production context
    plan:
      vars: context_name=production
  - say: and its build hooks too
    plan:
      hooks: listSiteBuildHooks site_id=<find
- turns:
  - say: 'school trip: 24 pupils and 3 teachers by coach from Leeds to Edinburgh, 14 June 2027, two nights in a hostel, visit the castle'
    plan:
      party: 27
      out: search_coaches origin=Leeds destination=Edinburgh date=2027-06-14
      home: search_coaches origin=Edinburgh destination=Leeds date=2027-06-16
      stay: search_stays city=Edinburgh check_in=2027-06-14 check_out=2027-06-16 kind=hostel
      castle: find_sights
  - say: one teacher is ill
    plan:
      party: 26
  - say: go by train instead
    plan:
      out: search_trains
      home: search_trains
- catalog: mcp-filesystem.tools.json
  turns:
  - say: make a folder /home/ana/invoices and put /home/ana/Downloads/inv-204.pdf in it
    plan:
      folder: create_directory path=/home/ana/invoices
      move: move_file source=/home/ana/Downloads/inv-204.pdf destination=/home/ana/invoices/inv-204.pdf
  - say: it's inv-240.pdf
    plan:
      move: source=/home/ana/Downloads/inv-240.pdf destination=/home/ana/invoices/inv-240.pdf
  - say: list the folder afterwards
    plan:
      list: list_directory.* path=/home/ana/invoices
- turns:
  - say: I have a wedding in Seville on Saturday 17 April 2027. Fly from Dublin the day before, home on the Monday. Just me, need a hotel with air con
    plan:
      party: 1
      out: search_flights origin=Dublin destination=Seville date=2027-04-16
      home: search_flights origin=Seville destination=Dublin date=2027-04-19
      stay: search_stays city=Seville check_in=2027-04-16 check_out=2027-04-19 amenities=air_conditioning
  - say: actually I can stay at my cousin's
    plan:
      stay: null
  - say: fly home on the Tuesday
    plan:
      home: date=2027-04-20
- catalog: input-schema-todoist.tools.json
  turns:
  - say: add buy stamps for Thursday and tick off pay rent
    plan:
      add: todoist_create_task content=buy.stamps due_string=thursday
      done: todoist_complete_task task_name=pay.rent
  - say: add a note that they should be second class
    plan:
      add: description=.*second.class.*
  - say: the one to tick off is pay water bill
    plan:
      done: task_name=pay.water.bill
- turns:
  - say: Stockholm to Copenhagen by train 2 July 2027, 3 nights, then on to Hamburg for 2 nights and fly home. two adults
    plan:
      party: 2
      out: search_trains origin=Stockholm destination=Copenhagen date=2027-07-02
      'on': search_trains|search_flights origin=Copenhagen destination=Hamburg date=2027-07-05
      home: search_flights origin=Hamburg destination=Stockholm date=2027-07-07
      stay: search_stays city=Copenhagen check_in=2027-07-02 check_out=2027-07-05
      stay2: search_stays city=Hamburg check_in=2027-07-05 check_out=2027-07-07
  - say: only one night in Hamburg
    plan:
      stay2: check_out=2027-07-06
      home: date=2027-07-06
  - say: we want to rent bikes in Copenhagen
    plan:
      bikes: find_outdoor_trips|search_tours city=Copenhagen
- catalog: petstore.swagger2.json
  turns:
  - say: change the name of pet 314 to Mochi
    plan:
      change: updatePetWithForm|updatePet petId|id=314 name=Mochi photoUrls?=<old
      old?: getPetById petId=314
  - say: and mark it as pending
    plan:
      change: status=pending
  - say: then show it to me
    plan:
      show: getPetById petId=314
- turns:
  - say: Mit Frau und zwei Kindern vom 7. bis 14. August 2027 von Köln nach Split fliegen, Ferienwohnung mit Pool
    plan:
      party: 4
      out: search_flights origin=Köln|Cologne destination=Split date=2027-08-07
      home: search_flights origin=Split destination=Köln|Cologne date=2027-08-14
      stay: search_stays city=Split check_in=2027-08-07 check_out=2027-08-14 kind=apartment amenities=pool
  - say: wir brauchen einen Mietwagen
    plan:
      car: search_rental_cars city=Split
  - say: lieber ab Düsseldorf
    plan:
      out: origin=D.sseldorf
      home: destination=D.sseldorf
- catalog: brightsky.openapi30.yaml
  turns:
  - say: any weather warnings for 53.55, 9.99?
    plan:
      alerts: getAlerts lat=53.55 lon=9.99
  - say: show times in Europe/Berlin
    plan:
      alerts: tz=Europe/Berlin
  - say: also what's the weather like there right now
    plan:
      now: getCurrentWeather lat=53.55 lon=9.99 tz?=Europe/Berlin
- turns:
  - say: one way flight from Boston to Denver on March 12, 2 people, first class
    plan:
      party: 2
      out: search_flights origin=Boston destination=Denver date=2027-03-12 cabin=first
  - say: economy is fine
    plan:
      out: cabin?=economy
  - say: we also need a hotel there for three nights
    plan:
      stay: search_stays city=Denver check_in=2027-03-12 check_out=2027-03-15
- catalog: netlify.swagger2.yaml
  turns:
  - say: roll back the site www-main and purge its cache
    plan:
      find: listSites name=www-main
      back: rollbackSiteDeploy site_id=<find
      purge: purgeCache site_id?=<find site_slug?=www-main
  - say: skip the purge
    plan:
      purge: null
  - say: show me its last 5 deploys first
    plan:
      deploys: listSiteDeploys site_id=<find per_page=5
- turns:
  - say: 3 nights in Naples from 22 Oct 2027 with my dad, he uses a wheelchair, flying from Geneva, we want to see Pompeii
    plan:
      party: 2
      out: search_flights origin=Geneva destination=Naples date=2027-10-22
      home: search_flights origin=Naples destination=Geneva date=2027-10-25
      stay: search_stays city=Naples check_in=2027-10-22 check_out=2027-10-25 step_free=true
      sight: find_sights name=.*Pompeii.*
  - say: make it five nights
    plan:
      stay: check_out=2027-10-27
      home: date=2027-10-27
  - say: keep the hotel under 120 a night
    plan:
      stay: max_price=120
- catalog: mcp-filesystem.tools.json
  turns:
  - say: what's in /etc/hosts and /etc/resolv.conf
    plan:
      hosts: read_text_file path=/etc/hosts
      resolv: read_text_file path=/etc/resolv.conf
  - say: add /etc/hostname
    plan:
      name: read_text_file path=/etc/hostname
  - say: I don't need resolv.conf
    plan:
      resolv: null
- turns:
  - say: day trip London to Bath by train this Saturday, 4 of us, walking tour and lunch somewhere
    plan:
      party: 4
      out: search_trains origin=London destination=Bath date=2027-02-06
      home: search_trains origin=Bath destination=London date=2027-02-06
      tour: search_tours theme=walking date=2027-02-06
      meal: search_restaurants meal=lunch
  - say: one of us is coeliac
    plan:
      meal: diet=gluten-free
  - say: do it on Sunday
    plan:
      out: date=2027-02-07
      home: date=2027-02-07
      tour: date=2027-02-07
- catalog: input-schema-todoist.tools.json
  turns:
  - say: what do I have due this week with priority 1?
    plan:
      list: todoist_get_tasks filter=.*(week|7.days).* priority?=1|4
  - say: just the top three
    plan:
      list: limit=3
  - say: and add a task to book the MOT
    plan:
      add: todoist_create_task content=book.*MOT
- turns:
  - say: Business trip to Frankfurt, out from Manchester on 9 March and back 11 March, hotel near the Messe with a gym, direct flights
    plan:
      party: 1
      out: search_flights origin=Manchester destination=Frankfurt date=2027-03-09 nonstop=true
      home: search_flights origin=Frankfurt destination=Manchester date=2027-03-11 nonstop=true
      stay: search_stays city=Frankfurt check_in=2027-03-09 check_out=2027-03-11 near=.*Messe.* amenities=gym
  - say: the meeting moved to the week after
    plan:
      out: date=2027-03-16
      home: date=2027-03-18
      stay: check_in=2027-03-16 check_out=2027-03-18
  - say: breakfast included please
    plan:
      stay: amenities=gym,breakfast|breakfast,gym
- catalog: petstore.swagger2.json
  turns:
  - say: order three of pet 52 and then check the inventory
    plan:
      order: placeOrder petId=52 quantity=3 status?=placed
      stock: getInventory
  - say: just one
    plan:
      order: quantity=1
  - say: wrong pet, I meant 25
    plan:
      order: petId=25
- turns:
  - say: we're 5 friends, Marseille to Amsterdam for King's Day, 26-29 April 2027, cheapest flights, hostel, rooftop bars, no museums
    plan:
      party: 5
      out: search_flights origin=Marseille destination=Amsterdam date=2027-04-26 sort=price
      home: search_flights origin=Amsterdam destination=Marseille date=2027-04-29
      stay: search_stays city=Amsterdam check_in=2027-04-26 check_out=2027-04-29 kind=hostel
      bar: find_bars kind=rooftop_bar
  - say: Léa can't make it
    plan:
      party: 4
  - say: a canal cruise on the 28th would be nice
    plan:
      boat: search_tours theme=boat date=2027-04-28
- catalog: netlify.swagger2.yaml
  turns:
  - say: add a CNAME record blog.acme.dev pointing to acme.ghost.io in the zone acme.dev
    plan:
      zones: getDnsZones
      add: createDnsRecord zone_id=<zones type=CNAME hostname=blog.acme.dev value=acme.ghost.io
  - say: with a ttl of 600
    plan:
      add: ttl=600
  - say: call it news.acme.dev
    plan:
      add: hostname=news.acme.dev
- turns:
  - say: Vorrei andare da Bologna a Vienna in treno dal 3 al 6 dicembre 2027 con mia moglie, mercatini e un concerto
    plan:
      party: 2
      out: search_trains origin=Bologna destination=Vienna date=2027-12-03
      home: search_trains origin=Vienna destination=Bologna date=2027-12-06
      stay: search_stays city=Vienna check_in=2027-12-03 check_out=2027-12-06
      market: find_markets
      music: search_events kind=concerts
  - say: in prima classe
    plan:
      out: travel_class=first
      home: travel_class=first
  - say: niente concerto
    plan:
      music: null
- catalog: mcp-filesystem.tools.json
  turns:
  - say: save "backup done" to /var/tmp/flag.txt, then tell me when /var/backups/db.sql was last modified
    plan:
      write: write_file path=/var/tmp/flag.txt content=backup.done
      info: get_file_info path=/var/backups/db.sql
  - say: write "backup ok" instead
    plan:
      write: content=backup.ok
  - say: the dump is called main.sql
    plan:
      info: path=/var/backups/main.sql
- turns:
  - say: Already booked my flights to Reykjavik for 5-9 September 2027. need an apartment for 3, a 4x4 and some hiking
    plan:
      party: 3
      stay: search_stays city=Reykjavik check_in=2027-09-05 check_out=2027-09-09 kind=apartment
      car: search_rental_cars start_date=2027-09-05 end_date=2027-09-09
      hike: find_outdoor_trips activity=hiking
  - say: easy hikes only
    plan:
      hike: difficulty=easy
  - say: forget the car
    plan:
      car: null
- catalog: brightsky.openapi30.yaml
  turns:
  - say: which stations are within 15 km of 47.99 N 7.85 E
    plan:
      near: getSources lat=47.99 lon=7.85 max_dist=15000
  - say: widen it to 40 km
    plan:
      near: max_dist=40000
  - say: sorry, the longitude is 7.58
    plan:
      near: lon=7.58
- turns:
  - say: Chicago to New Orleans Feb 19-22 for my 40th, me + 6, jazz concert on the Saturday and a fancy dinner
    plan:
      party: 7
      out: search_flights origin=Chicago destination=New.Orleans date=2027-02-19
      home: search_flights origin=New.Orleans destination=Chicago date=2027-02-22
      stay: search_stays city=New.Orleans check_in=2027-02-19 check_out=2027-02-22
      music: search_events date=2027-02-20
      meal: search_restaurants budget=fine_dining
  - say: get us a house with a kitchen rather than a hotel
    plan:
      stay: kind=apartment amenities?=kitchen
  - say: we'll be nine in the end
    plan:
      party: 9
- catalog: petstore.swagger2.json
  turns:
  - say: get the user mlopez and change her email to m.lopez@example.com
    plan:
      get?: getUserByName username=mlopez
      change: updateUser username=mlopez email=m.lopez@example.com body_username?=mlopez userStatus?=<get
  - say: her last name is now Ortega
    plan:
      change: lastName=Ortega
  - say: log out at the end
    plan:
      out: logoutUser
- turns:
  - say: Night train Vienna to Venice on 8 October 2027, come back by plane on the 12th, travelling alone, art galleries
    plan:
      party: 1
      out: search_trains origin=Vienna destination=Venice date=2027-10-08 overnight=true
      home: search_flights origin=Venice destination=Vienna date=2027-10-12
      stay: search_stays city=Venice check_in=2027-10-09 check_out=2027-10-12
      art: find_sights|search_tours
  - say: I'd rather take the train back too
    plan:
      home: search_trains
  - say: find me a cheap room
    plan:
      stay: budget?=budget sort?=price
- catalog: netlify.swagger2.yaml
  turns:
  - say: invite sam@acme.dev to the team acme as a developer
    plan:
      add: addMemberToAccount account_slug=acme|<teams email=sam@acme.dev role=Developer
      teams?: listAccountsForUser
  - say: make him a reviewer
    plan:
      add: role=Reviewer
  - say: also invite priya@acme.dev
    plan:
      add2: addMemberToAccount account_slug=acme|<teams email=priya@acme.dev role?=.*
- turns:
  - say: Lisbon to Madeira 12 to 19 June 2027, 2 adults and our dog, apartment with parking, whale watching
    plan:
      party: 2
      out: search_flights origin=Lisbon destination=Madeira|Funchal date=2027-06-12
      home: search_flights origin=Madeira|Funchal destination=Lisbon date=2027-06-19
      stay: search_stays city=Madeira|Funchal check_in=2027-06-12 check_out=2027-06-19 kind=apartment amenities=parking,pets|pets,parking
      boat: search_tours|find_sights
  - say: leave two days later but come back the same day
    plan:
      out: date=2027-06-14
      stay: check_in=2027-06-14
  - say: what will the weather be like?
    plan:
      sky: get_weather
- catalog: input-schema-todoist.tools.json
  turns:
  - say: delete the task "old newsletter" and push "tax return" to 28 February with top priority
    plan:
      drop: todoist_delete_task task_name=old.newsletter
      push: todoist_update_task task_name=tax.return due_string=.*28.* priority=4
  - say: leave the priority alone
    plan:
      push: priority=
  - say: keep the newsletter task
    plan:
      drop: null
- turns:
  - say: Bus from Zagreb to Ljubljana on 20 March, back on the 21st, two students, nowhere to sleep yet
    plan:
      party: 2
      out: search_coaches origin=Zagreb destination=Ljubljana date=2027-03-20
      home: search_coaches origin=Ljubljana destination=Zagreb date=2027-03-21
      stay: search_stays city=Ljubljana check_in=2027-03-20 check_out=2027-03-21
  - say: a hostel will do
    plan:
      stay: kind=hostel
  - say: don't leave before 11 on the way back
    plan:
      home: not_before=11:00
- catalog: mcp-filesystem.tools.json
  turns:
  - say: search /projects/shop for files ending in .env, ignoring vendor
    plan:
      find: search_files path=/projects/shop pattern=\*\*/\*\.env excludePatterns=.*vendor.*
  - say: look for .pem files instead
    plan:
      find: pattern=\*\*/\*\.pem
  - say: search all of /projects
    plan:
      find: path=/projects
- catalog: netlify.swagger2.yaml
  turns:
  - say: list the files of the site help-centre and start a new build of it
    plan:
      find: listSites name=help-centre
      files: listSiteFiles site_id=<find
      build: createSiteBuild site_id=<find
  - say: clear the cache for that build
    plan:
      build: clear_cache=true
  - say: no need for the file list
    plan:
      files: null
- catalog: input-schema-todoist.tools.json
  turns:
  - say: I finished the slides task, and remind me to email Tom tomorrow
    plan:
      done: todoist_complete_task task_name=.*slides.*
      add: todoist_create_task content=email.Tom due_string=tomorrow
  - say: it's Tim, not Tom
    plan:
      add: content=email.Tim
  - say: the day after tomorrow
    plan:
      add: due_string=.*(after.tomorrow|2.days|2027-02-03).*
- turns:
  - say: my band (four of us) plays in Leipzig on 9 April, we come by train from Munich that day and leave the next morning
    plan:
      party: 4
      out: search_trains origin=Munich destination=Leipzig date=2027-04-09
      home: search_trains origin=Leipzig destination=Munich date=2027-04-10
      stay: search_stays city=Leipzig check_in=2027-04-09 check_out=2027-04-10
  - say: plus our sound engineer
    plan:
      party: 5
  - say: somewhere close to the main station
    plan:
      stay: near=.*station.*
- turns:
  - say: flying from Helsinki to Rome on 11 November 2027 for 4 nights, then 2 nights in Florence by train, home from Florence. me and a friend
    plan:
      party: 2
      out: search_flights origin=Helsinki destination=Rome date=2027-11-11
      'on': search_trains origin=Rome destination=Florence date=2027-11-15
      home: search_flights origin=Florence destination=Helsinki date=2027-11-17
      stay: search_stays city=Rome check_in=2027-11-11 check_out=2027-11-15
      stay2: search_stays city=Florence check_in=2027-11-15 check_out=2027-11-17
  - say: three nights in each
    plan:
      stay: check_out=2027-11-14
      'on': date=2027-11-14
      stay2: check_in=2027-11-14
  - say: we'd like to see the Colosseum
    plan:
      sight: find_sights city=Rome name=.*Colosseum.*
- turns:
  - say: Bristol to Malaga 3rd-10th July 2027, 2 adults 2 kids (6 and 9), apartment with a pool, hire car
    plan:
      party: 4
      out: search_flights origin=Bristol destination=Malaga date=2027-07-03
      home: search_flights origin=Malaga destination=Bristol date=2027-07-10
      stay: search_stays city=Malaga check_in=2027-07-03 check_out=2027-07-10 kind=apartment amenities=pool
      car: search_rental_cars
  - say: grandma's coming with us
    plan:
      party: 5
  - say: we'd like a day at a water park or theme park
    plan:
      park: find_sights kind=theme_parks
- turns:
  - say: I need to get from Lyon to Turin on Tue 16 March by train, back Thursday. hotel with wifi, just me
    plan:
      party: 1
      out: search_trains origin=Lyon destination=Turin date=2027-03-16
      home: search_trains origin=Turin destination=Lyon date=2027-03-18
      stay: search_stays city=Turin check_in=2027-03-16 check_out=2027-03-18 amenities=wifi
  - say: not before 9 on the way out
    plan:
      out: not_before=09:00
  - say: stay until Friday
    plan:
      home: date=2027-03-19
      stay: check_out=2027-03-19
- catalog: netlify.swagger2.yaml
  turns:
  - say: list the forms on the site careers-portal
    plan:
      find: listSites name=careers-portal
      forms: listSiteForms site_id=<find
  - say: wrong site, it's jobs-board
    plan:
      find: name=jobs-board
  - say: also show its snippets
    plan:
      snippets: listSiteSnippets site_id=<find
- turns:
  - say: honeymoon! Toronto -> Rome 4 nights, Florence 3 nights, starting May 8 2027. luxury hotels, cooking class, wine tasting
    plan:
      party: 2
      out: search_flights origin=Toronto destination=Rome date=2027-05-08
      stay: search_stays city=Rome check_in=2027-05-08 check_out=2027-05-12 budget=luxury
      'on': search_flights|search_trains origin=Rome destination=Florence date=2027-05-12
      stay2: search_stays city=Florence check_in=2027-05-12 check_out=2027-05-15 budget=luxury
      home: search_flights|search_trains origin=Florence destination=Toronto date=2027-05-15
      cook: search_tours theme=cooking
      wine: search_tours theme=wine
  - say: business class on the flight out
    plan:
      out: cabin=business
  - say: drop the cooking class
    plan:
      cook: null
- turns:
  - say: stag weekend in Krakow for 11 lads from Newcastle, fri 11 june to sun 13 june, hostel, beer tour
    plan:
      party: 11
      out: search_flights origin=Newcastle destination=Krak.w date=2027-06-11
      home: search_flights origin=Krak.w destination=Newcastle date=2027-06-13
      stay: search_stays city=Krak.w check_in=2027-06-11 check_out=2027-06-13 kind=hostel
      beer: search_tours theme=beer
  - say: two have dropped out
    plan:
      party: 9
  - say: come back on the Monday instead
    plan:
      home: date=2027-06-14
      stay: check_out=2027-06-14
- catalog: netlify.swagger2.yaml
  turns:
  - say: create a build hook called nightly on the staging branch of shop-front
    plan:
      find: listSites name=shop-front
      hook: createSiteBuildHook site_id=<find title=nightly branch=staging
  - say: use the develop branch
    plan:
      hook: branch=develop
  - say: name it midnight-build
    plan:
      hook: title=midnight-build
- turns:
  - say: Nous partons à trois de Bordeaux à Madrid en train le 9 avril 2027 pour 4 nuits, musées et tapas
    plan:
      party: 3
      out: search_trains origin=Bordeaux destination=Madrid date=2027-04-09
      home: search_trains origin=Madrid destination=Bordeaux date=2027-04-13
      stay: search_stays city=Madrid check_in=2027-04-09 check_out=2027-04-13
      art: find_sights kind=museums
      meal: search_restaurants cuisine=tapas
  - say: une nuit de plus
    plan:
      home: date=2027-04-14
      stay: check_out=2027-04-14
  - say: on préfère un appartement
    plan:
      stay: kind=apartment
- turns:
  - say: my wife and I want 5 days in Lisbon from 20 September, flying out of Zurich. she's vegetarian. we've already got a place to stay
    plan:
      party: 2
      out: search_flights origin=Zurich destination=Lisbon date=2027-09-20
      home: search_flights origin=Lisbon destination=Zurich date=2027-09-2[45]
      meal?: search_restaurants diet=vegetarian
  - say: nonstop flights only
    plan:
      out: nonstop=true
      home: nonstop=true
  - say: add a bike tour on the 22nd
    plan:
      bike: search_tours theme=bike date=2027-09-22
- catalog: netlify.swagger2.yaml
  turns:
  - say: lock deploy 65f1c2aa90b7e400081d3c11
    plan:
      lock: lockDeploy deploy_id=65f1c2aa90b7e400081d3c11
  - say: show me its details as well
    plan:
      show: getDeploy deploy_id=65f1c2aa90b7e400081d3c11
  - say: don't lock it after all
    plan:
      lock: null
- turns:
  - say: Fly Oslo to Barcelona on 2 October 2027, 3 nights there, train to Valencia for 2 nights, fly home from Valencia. 4 adults
    plan:
      party: 4
      out: search_flights origin=Oslo destination=Barcelona date=2027-10-02
      stay: search_stays city=Barcelona check_in=2027-10-02 check_out=2027-10-05
      'on': search_trains origin=Barcelona destination=Valencia date=2027-10-05
      stay2: search_stays city=Valencia check_in=2027-10-05 check_out=2027-10-07
      home: search_flights origin=Valencia destination=Oslo date=2027-10-07
  - say: make Valencia 3 nights
    plan:
      stay2: check_out=2027-10-08
      home: date=2027-10-08
  - say: hotels should be at least 4 stars
    plan:
      stay: min_stars=4
      stay2: min_stars=4
- turns:
  - say: cheap weekend in brussels from london, eurostar, 5 march, me and 2 mates
    plan:
      party: 3
      out: search_trains origin=London destination=Brussels date=2027-03-05 sort?=price
      home: search_trains origin=Brussels destination=London date=2027-03-07 sort?=price
      stay: search_stays city=Brussels check_in=2027-03-05 check_out=2027-03-07
  - say: push it back two weeks
    plan:
      out: date=2027-03-19
      home: date=2027-03-21
      stay: check_in=2027-03-19 check_out=2027-03-21
  - say: find us a flea market
    plan:
      market: find_markets kind=flea
- catalog: petstore.swagger2.json
  turns:
  - say: register user kmoreau, Karim Moreau, karim@moreau.example
    plan:
      user: createUser username=kmoreau firstName=Karim lastName=Moreau email=karim@moreau.example
  - say: add the phone number 0612345678
    plan:
      user: phone=0612345678
  - say: his surname is spelled Moreaux
    plan:
      user: lastName=Moreaux
- turns:
  - say: Conference in Vienna 12-14 May. I fly in from Helsinki on the 11th and leave on the 15th. Hotel near the Austria Center, max 180 per night
    plan:
      party: 1
      out: search_flights origin=Helsinki destination=Vienna date=2027-05-11
      home: search_flights origin=Vienna destination=Helsinki date=2027-05-15
      stay: search_stays city=Vienna check_in=2027-05-11 check_out=2027-05-15 near=.*Austria.Center.* max_price=180
  - say: a colleague is joining me
    plan:
      party: 2
  - say: raise the limit to 220
    plan:
      stay: max_price=220
- turns:
  - say: Wir sind zu viert und wollen vom 18. bis 22. Mai 2027 mit dem Zug von Hamburg nach Prag, Hotel mit Frühstück
    plan:
      party: 4
      out: search_trains origin=Hamburg destination=Prag.* date=2027-05-18
      home: search_trains origin=Prag.* destination=Hamburg date=2027-05-22
      stay: search_stays city=Prag.* check_in=2027-05-18 check_out=2027-05-22 amenities=breakfast
  - say: erste Klasse bitte
    plan:
      out: travel_class=first
      home: travel_class=first
  - say: wir möchten auch in die Oper
    plan:
      opera: search_events kind=opera
- catalog: petstore.swagger2.json
  turns:
  - say: which pets are pending? also pull up order 8
    plan:
      pets: findPetsByStatus status=pending
      order: getOrderById orderId=8
  - say: sold ones, not pending
    plan:
      pets: status=sold
  - say: and cancel order 3
    plan:
      cancel: deleteOrder orderId=3
- turns:
  - say: take my mum to Dublin for her 70th, from Glasgow, 23-26 April 2027. she can't do stairs. theatre one evening
    plan:
      party: 2
      out: search_flights origin=Glasgow destination=Dublin date=2027-04-23
      home: search_flights origin=Dublin destination=Glasgow date=2027-04-26
      stay: search_stays city=Dublin check_in=2027-04-23 check_out=2027-04-26 step_free=true
      play: search_events kind=theatre
  - say: put the theatre on Saturday
    plan:
      play: date=2027-04-24
  - say: we need a taxi from the airport
    plan:
      taxi: book_airport_transfer
- turns:
  - say: Seattle to Honolulu, December 18 for ten nights, family of five, beaches and snorkeling or diving, no museums
    plan:
      party: 5
      out: search_flights origin=Seattle destination=Honolulu date=2027-12-18
      home: search_flights origin=Honolulu destination=Seattle date=2027-12-28
      stay: search_stays city=Honolulu check_in=2027-12-18 check_out=2027-12-28
      beach: find_sights kind=beaches
      dive: find_outdoor_trips activity=diving
  - say: leave a day earlier
    plan:
      out: date=2027-12-17
      stay: check_in=2027-12-17
  - say: get a minivan rental as well
    plan:
      car: search_rental_cars
- catalog: mcp-filesystem.tools.json
  turns:
  - say: show the last 50 lines of /srv/app/logs/error.log
    plan:
      read: read_text_file path=/srv/app/logs/error.log tail=50
  - say: 200 lines
    plan:
      read: tail=200
  - say: then move it to /srv/archive/error.log
    plan:
      move: move_file source=/srv/app/logs/error.log destination=/srv/archive/error.log
- turns:
  - say: Milan to Munich by coach next Friday, 2 nights, solo, hostel under 40 a night
    plan:
      party: 1
      out: search_coaches origin=Milan destination=Munich date=2027-02-(05|12)
      home: search_coaches origin=Munich destination=Milan date=2027-02-(07|14)
      stay: search_stays city=Munich check_in=2027-02-(05|12) check_out=2027-02-(07|14) kind=hostel max_price=40
  - say: take the train home
    plan:
      home: search_trains
  - say: what about a football match
    plan:
      match: search_events kind=sport
- turns:
  - say: ski trip, 6 of us, Amsterdam to Innsbruck, 13 to 20 Feb, apartment with parking and a spa
    plan:
      party: 6
      out: search_flights|search_trains origin=Amsterdam destination=Innsbruck date=2027-02-13
      home: search_flights|search_trains origin=Innsbruck destination=Amsterdam date=2027-02-20
      stay: search_stays city=Innsbruck check_in=2027-02-13 check_out=2027-02-20 kind=apartment amenities=parking,spa|spa,parking
      ski: find_outdoor_trips activity=skiing
  - say: we're down to 5
    plan:
      party: 5
  - say: Salzburg rather than Innsbruck
    plan:
      out: destination=Salzburg
      home: origin=Salzburg
      stay: city=Salzburg
      ski: city=Salzburg
- catalog: mcp-filesystem.tools.json
  turns:
  - say: find all the csv files under /data/exports
    plan:
      find: search_files path=/data/exports pattern=.*csv
  - say: look for xlsx instead
    plan:
      find: pattern=.*xlsx
  - say: ignore anything in tmp
    plan:
      find: excludePatterns=.*tmp.*
- turns:
  - say: Quiero ir de Sevilla a Roma del 14 al 18 de junio de 2027 con mis dos hijos, en avión, visitar el Coliseo
    plan:
      party: 3
      out: search_flights origin=Sevill. destination=Rom. date=2027-06-14
      home: search_flights origin=Rom. destination=Sevill. date=2027-06-18
      stay: search_stays city=Rom. check_in=2027-06-14 check_out=2027-06-18
      sight: find_sights name=.*Col.*
  - say: añade una clase de cocina
    plan:
      cook: search_tours theme=cooking
  - say: mi marido también viene
    plan:
      party: 4
- turns:
  - say: two couples, Edinburgh to Athens, out 4 Sept back 11 Sept, boat trip, one of us is gluten free
    plan:
      party: 4
      out: search_flights origin=Edinburgh destination=Athens date=2027-09-04
      home: search_flights origin=Athens destination=Edinburgh date=2027-09-11
      stay: search_stays city=Athens check_in=2027-09-04 check_out=2027-09-11
      boat: search_tours theme=boat
      meal?: search_restaurants diet=gluten-free
  - say: make the boat private
    plan:
      boat: private=true
  - say: fly from Glasgow
    plan:
      out: origin=Glasgow
      home: destination=Glasgow
- catalog: input-schema-todoist.tools.json
  turns:
  - say: remind me to renew the car insurance on 3 March, urgent
    plan:
      add: todoist_create_task content=renew.*car.insurance due_string=.*(3.March|March.3|03-03).* priority=4
  - say: make it the 1st of March
    plan:
      add: due_string=.*(1.*March|March.1|03-01).*
  - say: and delete the task called old quotes
    plan:
      gone: todoist_delete_task task_name=old.quotes
- turns:
  - say: Berlin, Dresden and Prague by train, two nights each, leaving Cologne on 1 August 2027, me and my son
    plan:
      party: 2
      out: search_trains origin=Cologne destination=Berlin date=2027-08-01
      stay: search_stays city=Berlin check_in=2027-08-01 check_out=2027-08-03
      'on': search_trains origin=Berlin destination=Dresden date=2027-08-03
      stay2: search_stays city=Dresden check_in=2027-08-03 check_out=2027-08-05
      next: search_trains origin=Dresden destination=Prague date=2027-08-05
      stay3: search_stays city=Prague check_in=2027-08-05 check_out=2027-08-07
      home: search_trains origin=Prague destination=Cologne date=2027-08-07
  - say: a history tour in Berlin
    plan:
      tour: search_tours theme=history city=Berlin
  - say: fly back from Prague
    plan:
      home: search_flights
- turns:
  - say: need a hotel in Osaka for the 6th to the 9th of November for 3 people, and somewhere for sushi
    plan:
      party: 3
      stay: search_stays city=Osaka check_in=2027-11-06 check_out=2027-11-09
      meal: search_restaurants cuisine=sushi
  - say: we arrive on the 5th actually
    plan:
      stay: check_in=2027-11-05
  - say: temples too
    plan:
      sight: find_sights kind=temples
- catalog: input-schema-todoist.tools.json
  turns:
  - say: push dentist appointment to next Tuesday
    plan:
      move: todoist_update_task task_name=dentist.* due_string=.*Tuesday.*
  - say: Wednesday is better
    plan:
      move: due_string=.*Wednesday.*
  - say: mark collect parcel as done too
    plan:
      done: todoist_complete_task task_name=collect.parcel
- catalog: brightsky.openapi30.yaml
  turns:
  - say: weather at lat 50.11 lon 8.68 for 10 February 2027
    plan:
      get: getWeather lat=50.11 lon=8.68 date=2027-02-10.* last_date?=2027-02-1[01].*
  - say: through to the 13th
    plan:
      get: last_date=2027-02-1[34].*
  - say: in SI units
    plan:
      get: units=si
