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
- turns:
  - say: Glasgow to Malaga 3 to 10 July 2027, my husband, me and our three boys, hotel with a pool, beaches
    plan:
      party: 5
      out: search_flights origin=Glasgow destination=M.laga date=2027-07-03
      home: search_flights origin=M.laga destination=Glasgow date=2027-07-10
      stay: search_stays city=M.laga check_in=2027-07-03 check_out=2027-07-10 amenities=pool
      beach: find_sights kind=beaches
  - say: the eldest is staying home
    plan:
      party: 4
  - say: we want a water park too
    plan:
      park: find_sights kind=theme_parks
- turns:
  - say: Paris to Bordeaux by train, Friday 21 May until Sunday, four colleagues, wine tour on the Saturday
    plan:
      party: 4
      out: search_trains origin=Paris destination=Bordeaux date=2027-05-21
      home: search_trains origin=Bordeaux destination=Paris date=2027-05-23
      stay: search_stays city=Bordeaux check_in=2027-05-21 check_out=2027-05-23
      tour: search_tours theme=wine date=2027-05-22
  - say: make the tour private
    plan:
      tour: private=true
  - say: stay till Monday
    plan:
      home: date=2027-05-24
      stay: check_out=2027-05-24
- catalog: mcp-filesystem.tools.json
  turns:
  - say: rename /srv/data/report.csv to report-old.csv
    plan:
      move: move_file source=/srv/data/report.csv destination=/srv/data/report-old.csv
  - say: call it report-2026.csv
    plan:
      move: destination=/srv/data/report-2026.csv
  - say: show me its first 3 lines afterwards
    plan:
      read: read_text_file|read_file path=/srv/data/report-2026.csv head=3
- catalog: input-schema-todoist.tools.json
  turns:
  - say: 'new task: send the invoice to Harbour Ltd, due Friday 5pm'
    plan:
      add: todoist_create_task content=send.the.invoice.to.Harbour.Ltd due_string=friday.*5.?pm
  - say: it's very important
    plan:
      add: priority=3|4
  - say: then show me everything due today
    plan:
      list: todoist_get_tasks filter=today
- turns:
  - say: Viajamos de Valencia a Lisboa del 15 al 18 de octubre de 2027, somos seis, apartamento céntrico y un tour gastronómico
    plan:
      party: 6
      out: search_flights origin=Valencia destination=Lisboa|Lisbon date=2027-10-15
      home: search_flights origin=Lisboa|Lisbon destination=Valencia date=2027-10-18
      stay: search_stays city=Lisboa|Lisbon check_in=2027-10-15 check_out=2027-10-18 kind=apartment
      tour: search_tours theme=food
  - say: al final somos ocho
    plan:
      party: 8
  - say: solo vuelos directos
    plan:
      out: nonstop=true
      home: nonstop=true
- catalog: petstore.swagger2.json
  turns:
  - say: delete pet 901 and list the ones that are still available
    plan:
      drop: deletePet petId=901
      list: findPetsByStatus status=available
  - say: delete 902 as well
    plan:
      drop2: deletePet petId=902
  - say: include the pending ones
    plan:
      list: status=available,pending|pending,available
- turns:
  - say: need a room in Antwerp on the night of 18 March, I'm driving so parking is a must
    plan:
      party: 1
      stay: search_stays city=Antwerp check_in=2027-03-18 check_out=2027-03-19 amenities=parking
  - say: my wife is coming along
    plan:
      party: 2
  - say: find us a Thai restaurant for the evening
    plan:
      meal: search_restaurants cuisine=Thai
- catalog: brightsky.openapi30.yaml
  turns:
  - say: hourly weather for station 00433 on 20 January 2027
    plan:
      past: getWeather dwd_station_id=00433 date=2027-01-20.* last_date?=2027-01-2[01].*
  - say: the 22nd instead
    plan:
      past: date=2027-01-22.* last_date?=2027-01-2[23].*
  - say: in SI units please
    plan:
      past: units=si
- turns:
  - say: Seattle to Honolulu, April 2-9, family of five, 4 star resort, snorkeling or diving
    plan:
      party: 5
      out: search_flights origin=Seattle destination=Honolulu date=2027-04-02
      home: search_flights origin=Honolulu destination=Seattle date=2027-04-09
      stay: search_stays city=Honolulu check_in=2027-04-02 check_out=2027-04-09 min_stars=4
      dive: find_outdoor_trips activity=diving
  - say: premium economy both ways
    plan:
      out: cabin=premium_economy
      home: cabin=premium_economy
  - say: go a week earlier
    plan:
      out: date=2027-03-26
      home: date=2027-04-02
      stay: check_in=2027-03-26 check_out=2027-04-02
- catalog: netlify.swagger2.yaml
  turns:
  - say: unlock deploy 66f1a0be and show me its details
    plan:
      unlock: unlockDeploy deploy_id=66f1a0be
      show: getDeploy deploy_id=66f1a0be
  - say: the id is 66f1a0eb
    plan:
      unlock: deploy_id=66f1a0eb
      show: deploy_id=66f1a0eb
  - say: only show it, leave it locked
    plan:
      unlock: null
- turns:
  - say: Taking my grandson to Berlin from Prague by train, 24-26 Feb. he's 8 and loves dinosaurs, so a museum. hotel with breakfast
    plan:
      party: 2
      out: search_trains origin=Prague destination=Berlin date=2027-02-24
      home: search_trains origin=Berlin destination=Prague date=2027-02-26
      stay: search_stays city=Berlin check_in=2027-02-24 check_out=2027-02-26 amenities=breakfast
      museum: find_sights
  - say: the bus is cheaper, let's take that
    plan:
      out: search_coaches
      home: search_coaches
  - say: his sister is coming too
    plan:
      party: 3
- catalog: mcp-filesystem.tools.json
  turns:
  - say: show me the end of /var/log/nginx/error.log, 30 lines
    plan:
      read: read_text_file|read_file path=/var/log/nginx/error.log tail=30
  - say: 100 lines
    plan:
      read: tail=100
  - say: same for access.log
    plan:
      read2: read_text_file|read_file path=/var/log/nginx/access.log tail=100
- turns:
  - say: Stag weekend, Belfast to Budapest 14-16 May 2027, ten lads, thermal baths and a beer tour, cheap as possible
    plan:
      party: 10
      out: search_flights origin=Belfast destination=Budapest date=2027-05-14
      home: search_flights origin=Budapest destination=Belfast date=2027-05-16
      stay: search_stays city=Budapest check_in=2027-05-14 check_out=2027-05-16
      bath: find_sights kind=thermal_baths
      tour: search_tours theme=beer
  - say: three can't come
    plan:
      party: 7
  - say: beer tour in the evening
    plan:
      tour: time_of_day=evening
- turns:
  - say: Aller-retour Toulouse Dublin du 16 au 19 mars 2027, seule, auberge de jeunesse, des pubs
    plan:
      party: 1
      out: search_flights origin=Toulouse destination=Dublin date=2027-03-16
      home: search_flights origin=Dublin destination=Toulouse date=2027-03-19
      stay: search_stays city=Dublin check_in=2027-03-16 check_out=2027-03-19 kind=hostel
      pub: find_bars kind=pub
  - say: je rentre le 20
    plan:
      home: date=2027-03-20
      stay: check_out=2027-03-20
  - say: ajoute une visite à pied
    plan:
      tour: search_tours theme=walking
- catalog: petstore.swagger2.json
  turns:
  - say: find pets tagged puppy
    plan:
      find: findPetsByTags tags=puppy
  - say: or kitten
    plan:
      find: tags=puppy,kitten
  - say: and show order 4
    plan:
      order: getOrderById orderId=4
- turns:
  - say: Singapore to Bangkok 6 March 2027, back on the 10th, with my mum. temples, night market, she only eats halal
    plan:
      party: 2
      out: search_flights origin=Singapore destination=Bangkok date=2027-03-06
      home: search_flights origin=Bangkok destination=Singapore date=2027-03-10
      stay: search_stays city=Bangkok check_in=2027-03-06 check_out=2027-03-10
      temple: find_sights kind=temples
      market: find_markets kind=night
      meal: search_restaurants diet=halal
  - say: something luxurious for the hotel
    plan:
      stay: budget=luxury min_stars?=5
  - say: take out the market
    plan:
      market: null
- catalog: netlify.swagger2.yaml
  turns:
  - say: create a site called spring-sale with the domain sale.acme.dev
    plan:
      add: createSite name=spring-sale custom_domain=sale.acme.dev
  - say: name it easter-sale
    plan:
      add: name=easter-sale
  - say: then list all my sites
    plan:
      list: listSites filter?=all
- turns:
  - say: Oslo-Bergen on the train 28 June 2027, 2 nights, return by air, 2 pensioners, a fjord cruise
    plan:
      party: 2
      out: search_trains origin=Oslo destination=Bergen date=2027-06-28
      home: search_flights origin=Bergen destination=Oslo date=2027-06-30
      stay: search_stays city=Bergen check_in=2027-06-28 check_out=2027-06-30
      boat: search_tours theme=boat
  - say: not too early a start, after 9
    plan:
      out: not_before=09:00
      home: not_before?=09:00
  - say: an extra night please
    plan:
      stay: check_out=2027-07-01
      home: date=2027-07-01
- catalog: mcp-filesystem.tools.json
  turns:
  - say: list /opt/releases, biggest files first
    plan:
      list: list_directory_with_sizes path=/opt/releases sortBy=size
  - say: I meant /opt/releases/v2
    plan:
      list: path=/opt/releases/v2
  - say: and create a folder called old in there
    plan:
      folder: create_directory path=/opt/releases/v2/old
- catalog: brightsky.openapi30.yaml
  turns:
  - say: current conditions at 54.32, 10.13 and the radar for the same spot
    plan:
      now: getCurrentWeather lat=54.32 lon=10.13
      radar: getRadar lat=54.32 lon=10.13
  - say: radar in plain format
    plan:
      radar: format=plain
  - say: move both to latitude 54.78
    plan:
      now: lat=54.78
      radar: lat=54.78
- turns:
  - say: Lisbon to Copenhagen 17-21 June 2027 for me and my two sisters, we like art galleries and bakeries
    plan:
      party: 3
      out: search_flights origin=Lisbon destination=Copenhagen date=2027-06-17
      home: search_flights origin=Copenhagen destination=Lisbon date=2027-06-21
      stay: search_stays city=Copenhagen check_in=2027-06-17 check_out=2027-06-21
      art: find_sights kind=galleries
      cake: find_bars kind=bakery
  - say: premium economy coming home
    plan:
      home: cabin=premium_economy
  - say: a kayaking trip would be fun
    plan:
      kayak: find_outdoor_trips activity=kayaking
- turns:
  - say: 'leaving Basel April 20 2027 by train: Milan 2 nights then Venice 3 nights. couple, guesthouses'
    plan:
      party: 2
      out: search_trains origin=Basel destination=Milan date=2027-04-20
      stay: search_stays city=Milan check_in=2027-04-20 check_out=2027-04-22 kind=guesthouse
      'on': search_trains origin=Milan destination=Venice date=2027-04-22
      stay2: search_stays city=Venice check_in=2027-04-22 check_out=2027-04-25 kind=guesthouse
      home: search_trains origin=Venice destination=Basel date=2027-04-25
  - say: we need breakfast included
    plan:
      stay: amenities=breakfast
      stay2: amenities=breakfast
  - say: an opera night in Milan
    plan:
      opera: search_events kind=opera city=Milan
- catalog: netlify.swagger2.yaml
  turns:
  - say: disable the site promo-2026 because the campaign ended
    plan:
      find: listSites name=promo-2026
      'off': disableSite site_id=<find reason=.*campaign.*
  - say: the reason is unpaid invoice
    plan:
      'off': reason=unpaid.invoice
  - say: check its TLS certificate too
    plan:
      tls: showSiteTLSCertificate site_id=<find
- turns:
  - say: 'team offsite: 14 people, Warsaw to Vilnius by bus, Oct 6 to Oct 8, hotel with a gym, one group dinner'
    plan:
      party: 14
      out: search_coaches origin=Warsaw destination=Vilnius date=2027-10-06
      home: search_coaches origin=Vilnius destination=Warsaw date=2027-10-08
      stay: search_stays city=Vilnius check_in=2027-10-06 check_out=2027-10-08 amenities=gym
      meal: search_restaurants
  - say: let's fly on the way back
    plan:
      home: search_flights
  - say: three more signed up
    plan:
      party: 17
- turns:
  - say: I'd like to visit Marrakesh with my husband for a week from 7 November, we live in Leeds. markets, a cooking class, no golf
    plan:
      party: 2
      out: search_flights origin=Leeds destination=Marrake.h date=2027-11-07
      home: search_flights origin=Marrake.h destination=Leeds date=2027-11-14
      stay: search_stays city=Marrake.h check_in=2027-11-07 check_out=2027-11-14
      market: find_markets
      cook: search_tours theme=cooking
  - say: shorten it by two nights
    plan:
      home: date=2027-11-12
      stay: check_out=2027-11-12
  - say: somewhere with a pool
    plan:
      stay: amenities=pool
- catalog: petstore.swagger2.json
  turns:
  - say: order 2 of pet 640, shipping on 15 February
    plan:
      order: placeOrder petId=640 quantity=2 shipDate=2027-02-15.* status?=placed
  - say: ship it on the 18th
    plan:
      order: shipDate=2027-02-18.*
  - say: look up that pet as well
    plan:
      pet: getPetById petId=640
- turns:
  - say: Da Torino a Parigi in treno, 12-15 marzo 2027, io e mia figlia, musei
    plan:
      party: 2
      out: search_trains origin=T.rin.? destination=Pari.* date=2027-03-12
      home: search_trains origin=Pari.* destination=T.rin.? date=2027-03-15
      stay: search_stays city=Pari.* check_in=2027-03-12 check_out=2027-03-15
      art: find_sights kind=museums
  - say: torniamo il 16
    plan:
      home: date=2027-03-16
      stay: check_out=2027-03-16
  - say: aggiungi un giro in barca
    plan:
      boat: search_tours theme=boat
- turns:
  - say: NYC to Miami Mar 26 for 4 nights, 2 adults and a toddler, need a cot, beach
    plan:
      party: 3
      out: search_flights origin=N.* destination=Miami date=2027-03-26
      home: search_flights origin=Miami destination=N.* date=2027-03-30
      stay: search_stays city=Miami check_in=2027-03-26 check_out=2027-03-30 amenities=cot
      beach: find_sights kind=beaches
  - say: nothing before 11am
    plan:
      out: not_before=11:00
      home: not_before=11:00
  - say: we won't need a hotel, staying with friends
    plan:
      stay: null
- catalog: mcp-filesystem.tools.json
  turns:
  - say: rename /home/raj/draft.md to /home/raj/final.md and show me the first 10 lines of it
    plan:
      move: move_file source=/home/raj/draft.md destination=/home/raj/final.md
      read: read_text_file path=/home/raj/final.md head=10
  - say: call it report.md
    plan:
      move: destination=/home/raj/report.md
      read: path=/home/raj/report.md
  - say: no need to show it
    plan:
      read: null
- turns:
  - say: solo hiking trip, Vienna to Ljubljana on the train, Sat 14 Aug, back on the 19th, cheap hostel
    plan:
      party: 1
      out: search_trains origin=Vienna destination=Ljubljana date=2027-08-14
      home: search_trains origin=Ljubljana destination=Vienna date=2027-08-19
      stay: search_stays city=Ljubljana check_in=2027-08-14 check_out=2027-08-19 kind=hostel
      hike: find_outdoor_trips activity=hiking
  - say: first class for the outbound
    plan:
      out: travel_class=first
  - say: do I need a transit pass? add one
    plan:
      pass: find_transit_pass
- turns:
  - say: fly Dublin to Naples 9 Sept 2027, 3 nights, then Palermo 4 nights, four friends, wine tour
    plan:
      party: 4
      out: search_flights origin=Dublin destination=Naples date=2027-09-09
      stay: search_stays city=Naples check_in=2027-09-09 check_out=2027-09-12
      'on': search_flights|search_trains origin=Naples destination=Palermo date=2027-09-12
      stay2: search_stays city=Palermo check_in=2027-09-12 check_out=2027-09-16
      home: search_flights origin=Palermo destination=Dublin date=2027-09-16
      wine: search_tours theme=wine
  - say: an apartment in Palermo
    plan:
      stay2: kind=apartment
  - say: go a week earlier
    plan:
      out: date=2027-09-02
      stay: check_in=2027-09-02 check_out=2027-09-05
      'on': date=2027-09-05
      stay2: check_in=2027-09-05 check_out=2027-09-09
      home: date=2027-09-09
      wine: date?=.*
- catalog: input-schema-todoist.tools.json
  turns:
  - say: 'new task: water the plants, every Monday'
    plan:
      add: todoist_create_task content=water.the.plants due_string=every.Monday
  - say: priority 2
    plan:
      add: priority=2
  - say: complete the task order toner
    plan:
      done: todoist_complete_task task_name=order.toner
- catalog: brightsky.openapi30.yaml
  turns:
  - say: current weather at station 01766
    plan:
      now: getCurrentWeather dwd_station_id=01766
  - say: use station 00433 instead
    plan:
      now: dwd_station_id=00433
  - say: timezone Europe/Berlin
    plan:
      now: tz=Europe/Berlin
- catalog: netlify.swagger2.yaml
  turns:
  - say: show the production deploys of docs-site
    plan:
      find: listSites name=docs-site
      deploys: listSiteDeploys site_id=<find production=true
  - say: only the main branch
    plan:
      deploys: branch=main
  - say: sorry, I meant help-center
    plan:
      find: name=help-center
- turns:
  - say: We're a family of four (kids 7 and 10) going from Manchester to Barcelona, 2-9 August 2027. Apartment with air conditioning, a theme park day
    plan:
      party: 4
      out: search_flights origin=Manchester destination=Barcelona date=2027-08-02
      home: search_flights origin=Barcelona destination=Manchester date=2027-08-09
      stay: search_stays city=Barcelona check_in=2027-08-02 check_out=2027-08-09 kind=apartment amenities=air_conditioning
      park: find_sights kind=theme_parks
  - say: grandma is joining us
    plan:
      party: 5
  - say: direct flights only
    plan:
      out: nonstop=True
      home: nonstop=True
- turns:
  - say: Hamburg to Copenhagen by train on Friday 12 March, back Monday, just me, something central and cheap
    plan:
      party: 1
      out: search_trains origin=Hamburg destination=Copenhagen date=2027-03-12
      home: search_trains origin=Copenhagen destination=Hamburg date=2027-03-15
      stay: search_stays city=Copenhagen check_in=2027-03-12 check_out=2027-03-15 budget?=budget near?=.*
  - say: come back on Tuesday instead
    plan:
      home: date=2027-03-16
      stay: check_out=2027-03-16
  - say: add a bike tour
    plan:
      bike: search_tours theme=bike
- catalog: netlify.swagger2.yaml
  turns:
  - say: trigger a new build of marketing-web on the staging branch
    plan:
      find: listSites name=marketing-web
      build: createSiteBuild site_id=<find branch=staging
  - say: with a clean cache
    plan:
      build: clear_cache=True
  - say: use the develop branch
    plan:
      build: branch=develop
- turns:
  - say: honeymoon in Santorini from Zurich, 5 nights starting 18 September, five star hotel with spa
    plan:
      party: 2
      out: search_flights origin=Z.rich destination=Santorini date=2027-09-18
      home: search_flights origin=Santorini destination=Z.rich date=2027-09-23
      stay: search_stays city=Santorini check_in=2027-09-18 check_out=2027-09-23 min_stars=5 amenities=spa
  - say: business class both ways
    plan:
      out: cabin=business
      home: cabin=business
  - say: make it a full week
    plan:
      home: date=2027-09-25
      stay: check_out=2027-09-25
- turns:
  - say: Conference in Munich 10-12 May. Three colleagues from Prague by coach, hotel near the Messe
    plan:
      party: 3
      out: search_coaches origin=Prague destination=Munich date=2027-05-10
      home: search_coaches origin=Munich destination=Prague date=2027-05-12
      stay: search_stays city=Munich check_in=2027-05-10 check_out=2027-05-12 near=.*Messe
  - say: we need to arrive a day earlier
    plan:
      out: date=2027-05-09
      stay: check_in=2027-05-09
  - say: one of them dropped out
    plan:
      party: 2
- catalog: netlify.swagger2.yaml
  turns:
  - say: which forms does the site careers-portal have?
    plan:
      find: listSites name=careers-portal
      forms: listSiteForms site_id=<find
  - say: also its build hooks
    plan:
      hooks: listSiteBuildHooks site_id=<find
  - say: forget the forms
    plan:
      forms: null
- turns:
  - say: Nous partons de Lyon à Rome du 3 au 7 avril 2027, deux adultes, en avion, visite guidée gastronomique
    plan:
      party: 2
      out: search_flights origin=Lyon destination=Rom. date=2027-04-03
      home: search_flights origin=Rom. destination=Lyon date=2027-04-07
      stay: search_stays city=Rom. check_in=2027-04-03 check_out=2027-04-07
      food: search_tours theme=food
  - say: un hôtel avec piscine
    plan:
      stay: amenities=pool
  - say: nous serons trois
    plan:
      party: 3
- turns:
  - say: chicago -> new orleans feb 19 to feb 23, me + 5 buddies, live music and seafood
    plan:
      party: 6
      out: search_flights origin=Chicago destination=New.Orleans date=2027-02-19
      home: search_flights origin=New.Orleans destination=Chicago date=2027-02-23
      stay: search_stays city=New.Orleans check_in=2027-02-19 check_out=2027-02-23
      music: search_events kind=concerts
      meal: search_restaurants cuisine=seafood
  - say: drop the concert
    plan:
      music: null
  - say: max 200 a night for the hotel
    plan:
      stay: max_price=200
- catalog: netlify.swagger2.yaml
  turns:
  - say: invite dana@example.org to team acme-labs as a Developer
    plan:
      add: addMemberToAccount account_slug=acme-labs email=dana@example.org role=Developer
  - say: make her a Reviewer
    plan:
      add: role=Reviewer
  - say: then list the team's members
    plan:
      list: listMembersForAccount account_slug=acme-labs
- turns:
  - say: 'Ten days in Japan for two from Sydney leaving 1 October: Tokyo 5 nights, then Kyoto 4 nights by train, fly home from Osaka. Temples and sushi'
    plan:
      party: 2
      out: search_flights origin=Sydney destination=Tokyo date=2027-10-01
      stay: search_stays city=Tokyo check_in=2027-10-01 check_out=2027-10-06
      'on': search_trains origin=Tokyo destination=Kyoto date=2027-10-06
      stay2: search_stays city=Kyoto check_in=2027-10-06 check_out=2027-10-10
      home: search_flights origin=Osaka destination=Sydney date=2027-10-10
      temple: find_sights kind=temples
      meal: search_restaurants cuisine=sushi
  - say: a guesthouse in Kyoto
    plan:
      stay2: kind=guesthouse
  - say: first class on the train
    plan:
      'on': travel_class=first
- turns:
  - say: My mum and I want to see Edinburgh, travelling from London by train 14 June for 3 nights. She uses a wheelchair
    plan:
      party: 2
      out: search_trains origin=London destination=Edinburgh date=2027-06-14 step_free=True
      home: search_trains origin=Edinburgh destination=London date=2027-06-17 step_free=True
      stay: search_stays city=Edinburgh check_in=2027-06-14 check_out=2027-06-17 step_free=True
  - say: don't leave before 10am on the way there
    plan:
      out: not_before=10:00
  - say: and the theatre one evening
    plan:
      show: search_events kind=theatre
- catalog: petstore.swagger2.json
  turns:
  - say: Pet 312 has been sold, update it
    plan:
      set: updatePetWithForm|updatePet petId|id=312 status=sold
  - say: and rename it to Biscuit
    plan:
      set: name=Biscuit
  - say: show me the inventory afterwards
    plan:
      stock: getInventory
- turns:
  - say: ski weekend Innsbruck from Frankfurt, 26-28 Feb, 8 people, train
    plan:
      party: 8
      out: search_trains origin=Frankfurt destination=Innsbruck date=2027-02-26
      home: search_trains origin=Innsbruck destination=Frankfurt date=2027-02-28
      stay: search_stays city=Innsbruck check_in=2027-02-26 check_out=2027-02-28
      ski: find_outdoor_trips activity=skiing
  - say: postpone everything by a week
    plan:
      out: date=2027-03-05
      home: date=2027-03-07
      stay: check_in=2027-03-05 check_out=2027-03-07
  - say: a hostel is fine
    plan:
      stay: kind=hostel
- turns:
  - say: Already have flights. Need a hotel in Porto for 2 from 6 to 10 May and a wine tasting
    plan:
      party: 2
      stay: search_stays city=Porto check_in=2027-05-06 check_out=2027-05-10
      wine: search_tours theme=wine
  - say: it should have parking
    plan:
      stay: amenities=parking
  - say: rent a car for those days
    plan:
      car: search_rental_cars city=Porto start_date=2027-05-06 end_date=2027-05-10
- catalog: petstore.swagger2.json
  turns:
  - say: create a user mlopez, Maria Lopez, email maria@example.com
    plan:
      add: createUser username=mlopez firstName=Maria lastName=Lopez email=maria@example.com
  - say: her phone is 555-0142
    plan:
      add: phone=555-0142
  - say: the surname is spelled Lopes
    plan:
      add: lastName=Lopes
- turns:
  - say: Quiero ir de Madrid a Sevilla en tren el 16 de abril, dos noches, con mi novia, tapas
    plan:
      party: 2
      out: search_trains origin=Madrid destination=Sevill. date=2027-04-16
      home: search_trains origin=Sevill. destination=Madrid date=2027-04-18
      stay: search_stays city=Sevill. check_in=2027-04-16 check_out=2027-04-18
      meal: search_restaurants cuisine=tapas
  - say: una noche más
    plan:
      home: date=2027-04-19
      stay: check_out=2027-04-19
  - say: mejor un apartamento
    plan:
      stay: kind=apartment
- turns:
  - say: Toronto to Vancouver July 9, return July 15, 2 adults 1 teen. hiking, kayaking, no museums
    plan:
      party: 3
      out: search_flights origin=Toronto destination=Vancouver date=2027-07-09
      home: search_flights origin=Vancouver destination=Toronto date=2027-07-15
      stay: search_stays city=Vancouver check_in=2027-07-09 check_out=2027-07-15
      hike: find_outdoor_trips activity=hiking
      kayak: find_outdoor_trips activity=kayaking
  - say: we're leaving from Ottawa, not Toronto
    plan:
      out: origin=Ottawa
      home: destination=Ottawa
  - say: make the hike an easy one
    plan:
      hike: difficulty=easy
- catalog: petstore.swagger2.json
  turns:
  - say: look up order 8 and cancel order 9
    plan:
      get: getOrderById orderId=8
      cancel: deleteOrder orderId=9
  - say: the one to cancel is 6
    plan:
      cancel: orderId=6
  - say: no need to look anything up
    plan:
      get: null
- turns:
  - say: Overnight train from Vienna to Venice on 21 May, 3 nights there, flying back, two of us
    plan:
      party: 2
      out: search_trains origin=Vienna destination=Venice date=2027-05-21 overnight=True
      home: search_flights origin=Venice destination=Vienna date=2027-05-2[45]
      stay: search_stays city=Venice check_in=2027-05-2[12] check_out=2027-05-2[45]
  - say: we are both vegetarian
    plan:
      meal: search_restaurants diet=vegetarian
  - say: what will the weather be like?
    plan:
      sky: get_weather city=Venice
- catalog: mcp-filesystem.tools.json
  turns:
  - say: find all csv files under /data/exports
    plan:
      find: search_files path=/data/exports pattern=.*csv
  - say: skip the archive folder
    plan:
      find: excludePatterns=.*archive.*
  - say: json files instead
    plan:
      find: pattern=.*json
- catalog: mcp-filesystem.tools.json
  turns:
  - say: rename /home/ana/draft.md to /home/ana/final.md and show its first 20 lines
    plan:
      move: move_file source=/home/ana/draft.md destination=/home/ana/final.md
      read: read_text_file path=/home/ana/final.md head=20
  - say: call it report.md instead of final.md
    plan:
      move: destination=/home/ana/report.md
      read: path=/home/ana/report.md
  - say: the whole file please
    plan:
      read: head=
- catalog: mcp-filesystem.tools.json
  turns:
  - say: when was /etc/hosts last modified?
    plan:
      info: get_file_info path=/etc/hosts
  - say: and /etc/fstab?
    plan:
      info2: get_file_info path=/etc/fstab
  - say: print /etc/hosts too
    plan:
      read: read_text_file path=/etc/hosts
- catalog: input-schema-todoist.tools.json
  turns:
  - say: remind me to renew my passport on March 3
    plan:
      add: todoist_create_task content=renew.(my.)?passport\.? due_string=March.3|2027-03-03
  - say: urgent
    plan:
      add: priority=4
  - say: add a note that I need two photos
    plan:
      add: description=.*two.photos.*
- catalog: input-schema-todoist.tools.json
  turns:
  - say: I finished the quarterly report, tick it off and show what's overdue
    plan:
      done: todoist_complete_task task_name=(the.)?quarterly.report
      list: todoist_get_tasks filter=overdue
  - say: at most 5
    plan:
      list: limit=5
  - say: move the dentist task to next Thursday
    plan:
      move: todoist_update_task task_name=(the.)?dentist(.task)? due_string=next.Thursday
- catalog: brightsky.openapi30.yaml
  turns:
  - say: any weather warnings at lat 53.55, lon 9.99?
    plan:
      warn: getAlerts lat=53.55 lon=9.99
  - say: and the current weather there
    plan:
      now: getCurrentWeather lat=53.55 lon=9.99
  - say: the latitude should be 53.08
    plan:
      warn: lat=53.08
      now: lat=53.08
- catalog: brightsky.openapi30.yaml
  turns:
  - say: weather at 48.14, 11.58 from 4 to 6 February 2027
    plan:
      past: getWeather lat=48.14 lon=11.58 date=2027-02-04.* last_date=2027-02-0[67].*
  - say: extend it until the 9th
    plan:
      past: last_date=2027-02-(09|10).*
  - say: timestamps in Europe/Berlin
    plan:
      past: tz=Europe/Berlin
- turns:
  - say: Me, my wife and our baby are off to Valencia from Brussels on 22 May for 5 nights. We'd like a flat with a kitchen and some beach time
    plan:
      party: 3
      out: search_flights origin=Brussels destination=Valencia date=2027-05-22
      home: search_flights origin=Valencia destination=Brussels date=2027-05-27
      stay: search_stays city=Valencia check_in=2027-05-22 check_out=2027-05-27 kind=apartment amenities=kitchen
      beach: find_sights kind=beaches
  - say: we also need a cot
    plan:
      stay: amenities=kitchen,cot
  - say: fly back a day sooner
    plan:
      home: date=2027-05-26
      stay: check_out=2027-05-26
- turns:
  - say: Budapest for a stag do, 11 lads from Bristol, Fri 4 June to Sun 6 June, pubs and thermal baths
    plan:
      party: 11
      out: search_flights origin=Bristol destination=Budapest date=2027-06-04
      home: search_flights origin=Budapest destination=Bristol date=2027-06-06
      stay: search_stays city=Budapest check_in=2027-06-04 check_out=2027-06-06
      pub: find_bars kind=pub
      bath: find_sights kind=thermal_baths
  - say: two more are coming
    plan:
      party: 13
  - say: put us in a hostel
    plan:
      stay: kind=hostel
- catalog: netlify.swagger2.yaml
  turns:
  - say: roll back the site shop-frontend
    plan:
      find: listSites name=shop-frontend
      back: rollbackSiteDeploy site_id=<find
  - say: purge its cache afterwards
    plan:
      purge: purgeCache site_id=<find
  - say: it's shop-backend actually
    plan:
      find: name=shop-backend
- turns:
  - say: train from Amsterdam to Paris 8 March, 2 nights, then Lyon 2 nights, travelling alone, art tour in Paris
    plan:
      party: 1
      out: search_trains origin=Amsterdam destination=Paris date=2027-03-08
      stay: search_stays city=Paris check_in=2027-03-08 check_out=2027-03-10
      'on': search_trains origin=Paris destination=Lyon date=2027-03-10
      stay2: search_stays city=Lyon check_in=2027-03-10 check_out=2027-03-12
      home: search_trains origin=Lyon destination=Amsterdam date=2027-03-12
      art: search_tours theme=art city=Paris
  - say: one more night in Lyon
    plan:
      stay2: check_out=2027-03-13
      home: date=2027-03-13
  - say: wifi in both places
    plan:
      stay: amenities=wifi
      stay2: amenities=wifi
- turns:
  - say: Wir fahren zu dritt mit dem Zug von Köln nach Hamburg, 9. bis 11. April 2027, Hotel mit Frühstück
    plan:
      party: 3
      out: search_trains origin=(K.ln|Cologne) destination=Hamburg date=2027-04-09
      home: search_trains origin=Hamburg destination=(K.ln|Cologne) date=2027-04-11
      stay: search_stays city=Hamburg check_in=2027-04-09 check_out=2027-04-11 amenities=breakfast
  - say: bitte erste Klasse
    plan:
      out: travel_class=first
      home: travel_class=first
  - say: eine Bootstour wäre schön
    plan:
      boat: search_tours theme=boat
- catalog: netlify.swagger2.yaml
  turns:
  - say: create a build hook called Nightly on branch main for status-page
    plan:
      find: listSites name=status-page
      hook: createSiteBuildHook site_id=<find title=Nightly branch=main
  - say: name it Weekly
    plan:
      hook: title=Weekly
  - say: list the site's snippets as well
    plan:
      list: listSiteSnippets site_id=<find
- turns:
  - say: Seattle to Honolulu, December 4-11 2027, four adults, surfing and a luxury hotel
    plan:
      party: 4
      out: search_flights origin=Seattle destination=Honolulu date=2027-12-04
      home: search_flights origin=Honolulu destination=Seattle date=2027-12-11
      stay: search_stays city=Honolulu check_in=2027-12-04 check_out=2027-12-11 budget=luxury
      surf: find_outdoor_trips activity=surfing
  - say: swap the surfing for diving
    plan:
      surf: activity=diving
  - say: start two days later and keep the return
    plan:
      out: date=2027-12-06
      stay: check_in=2027-12-06
- turns:
  - say: work trip oslo to stockholm 17 march, one night, need to be near the central station
    plan:
      party: 1
      out: search_flights|search_trains origin=Oslo destination=Stockholm date=2027-03-17
      home: search_flights|search_trains origin=Stockholm destination=Oslo date=2027-03-18
      stay: search_stays city=Stockholm check_in=2027-03-17 check_out=2027-03-18 near=.*station
  - say: my boss is coming along
    plan:
      party: 2
  - say: at least 4 stars
    plan:
      stay: min_stars=4
- catalog: petstore.swagger2.json
  turns:
  - say: what pets are pending?
    plan:
      find: findPetsByStatus status=pending
  - say: sold ones too
    plan:
      find: status=pending,sold
  - say: get the details of pet 77
    plan:
      get: getPetById petId=77
- turns:
  - say: Anniversary weekend in Florence for my partner and me, 23-25 April, from Milan by train. Fine dining and a rooftop bar
    plan:
      party: 2
      out: search_trains origin=Milan destination=Florence date=2027-04-23
      home: search_trains origin=Florence destination=Milan date=2027-04-25
      stay: search_stays city=Florence check_in=2027-04-23 check_out=2027-04-25
      meal: search_restaurants budget=fine_dining
      bar: find_bars kind=rooftop_bar
  - say: my partner is gluten-free
    plan:
      meal: diet=gluten-free
  - say: skip the bar
    plan:
      bar: null
- turns:
  - say: school trip, 24 pupils and 3 teachers, coach from Leipzig to Prague 7 June, back 10 June, history tour
    plan:
      party: 27
      out: search_coaches origin=Leipzig destination=Prague date=2027-06-07
      home: search_coaches origin=Prague destination=Leipzig date=2027-06-10
      stay: search_stays city=Prague check_in=2027-06-07 check_out=2027-06-10
      tour: search_tours theme=history
  - say: the tour should be in the morning
    plan:
      tour: time_of_day=morning
  - say: go by train instead
    plan:
      out: search_trains
      home: search_trains
- catalog: petstore.swagger2.json
  turns:
  - say: place an order for three of pet 205
    plan:
      order: placeOrder petId=205 quantity=3 status?=placed
  - say: ship it on 10 March
    plan:
      order: shipDate=2027-03-10.*
  - say: double the quantity
    plan:
      order: quantity=6
- turns:
  - say: flying from Athens to Istanbul on the 2nd of October with my brother, 4 nights, flea markets and street food tour
    plan:
      party: 2
      out: search_flights origin=Athens destination=Istanbul date=2027-10-02
      home: search_flights origin=Istanbul destination=Athens date=2027-10-06
      stay: search_stays city=Istanbul check_in=2027-10-02 check_out=2027-10-06
      market: find_markets kind=flea
      food: search_tours theme=food
  - say: cheapest flights
    plan:
      out: sort=price
      home: sort=price
  - say: change the destination to Izmir
    plan:
      out: destination=.zmir
      home: origin=.zmir
      stay: city=.zmir
      market: city=.zmir
      food: city=.zmir
- turns:
  - say: Two weeks in Cape Town from 10 November, 2 people, from Amsterdam, we need a rental car
    plan:
      party: 2
      out: search_flights origin=Amsterdam destination=Cape.Town date=2027-11-10
      home: search_flights origin=Cape.Town destination=Amsterdam date=2027-11-24
      stay: search_stays city=Cape.Town check_in=2027-11-10 check_out=2027-11-24
      car: search_rental_cars city=Cape.Town
  - say: an electric one
    plan:
      car: size=electric
  - say: add a wine tour on the 15th
    plan:
      wine: search_tours theme=wine date=2027-11-15
- catalog: mcp-filesystem.tools.json
  turns:
  - say: make a folder /srv/backups/2027 and move /srv/db.sql into it
    plan:
      make: create_directory path=/srv/backups/2027
      move: move_file source=/srv/db.sql destination=/srv/backups/2027/db.sql
  - say: the file is /srv/prod.sql
    plan:
      move: source=/srv/prod.sql destination=/srv/backups/2027/(prod|db).sql
  - say: list that folder at the end
    plan:
      list: list_directory path=/srv/backups/2027
- turns:
  - say: Dublin → Galway by bus tomorrow, staying till Thursday, me and a friend
    plan:
      party: 2
      out: search_coaches origin=Dublin destination=Galway date=2027-02-02
      home: search_coaches origin=Galway destination=Dublin date=2027-02-04
      stay: search_stays city=Galway check_in=2027-02-02 check_out=2027-02-04
  - say: not before 2pm going out
    plan:
      out: not_before=14:00
  - say: a guesthouse rather than a hotel
    plan:
      stay: kind=guesthouse
- catalog: mcp-filesystem.tools.json
  turns:
  - say: write "maintenance tonight" to /var/www/banner.txt
    plan:
      write: write_file path=/var/www/banner.txt content=maintenance.tonight
  - say: it should say "back at noon"
    plan:
      write: content=back.at.noon
  - say: show me the tree of /var/www
    plan:
      tree: directory_tree path=/var/www
- catalog: input-schema-todoist.tools.json
  turns:
  - say: add "book the venue" for tomorrow and "send invitations" for Friday
    plan:
      one: todoist_create_task content=book.the.venue due_string=tomorrow
      two: todoist_create_task content=send.invitations due_string=Friday
  - say: the invitations can wait until next Monday
    plan:
      two: due_string=next.Monday
  - say: delete the task old guest list
    plan:
      drop: todoist_delete_task task_name=old.guest.list
- catalog: input-schema-todoist.tools.json
  turns:
  - say: show my priority 4 tasks
    plan:
      list: todoist_get_tasks priority=4 filter?=.*4
  - say: only those for today
    plan:
      list: filter=today
  - say: just the top 3
    plan:
      list: limit=3
- catalog: brightsky.openapi30.yaml
  turns:
  - say: which weather stations are within 20 km of 50.94, 6.96?
    plan:
      near: getSources lat=50.94 lon=6.96 max_dist=20000
  - say: make it 35 km
    plan:
      near: max_dist=35000
  - say: any alerts for that spot?
    plan:
      warn: getAlerts lat=50.94 lon=6.96
- catalog: mcp-filesystem.tools.json
  turns:
  - say: first 15 lines of /opt/app/config.yml
    plan:
      read: read_text_file path=/opt/app/config.yml head=15
  - say: make that the last 15
    plan:
      read: head= tail=15
  - say: what else is in /opt/app?
    plan:
      list: list_directory path=/opt/app
- turns:
  - say: taking mum to amsterdam for her 70th, train from london fri 12 march back on the monday. hotel with breakfast pls, and she really wants to see the rijksmuseum
    plan:
      party: 2
      out: search_trains origin=London.* destination=Amsterdam.* date=2027-03-12
      home: search_trains origin=Amsterdam.* destination=London.* date=2027-03-15
      stay: search_stays city=Amsterdam check_in=2027-03-12 check_out=2027-03-15 kind?=hotel amenities=breakfast
      museum: find_sights city=Amsterdam name=.*Rijks.*
      tickets?: buy_entry_tickets date?=2027-03-1[2-5]
      weather?: get_weather city=Amsterdam
      pass?: find_transit_pass city=Amsterdam days?=\d+
  - say: oh and one of those canal boat tours on the sunday, afternoon ideally as she's not a morning person
    plan:
      boat: search_tours city=Amsterdam theme=boat date=2027-03-14 time_of_day=afternoon
  - say: sod it, you're only 70 once. first class both ways and at least 4 stars for the hotel
    plan:
      out: travel_class=first
      home: travel_class=first
      stay: min_stars=4
- turns:
  - say: client workshop in munich next week. need flights hamburg-munich tues, back thurs, hotel max 160 a night (company policy)
    plan:
      party: 1
      out: search_flights origin=Hamburg destination=Munich date=2027-02-09
      home: search_flights origin=Munich destination=Hamburg date=2027-02-11
      stay: search_stays city=Munich check_in=2027-02-09 check_out=2027-02-11 kind?=hotel max_price=160(\.0)?
      transfer?: book_airport_transfer
      weather?: get_weather city=Munich
      pass?: find_transit_pass city=Munich days?=\d+
  - say: they've tacked on another day so im coming home friday now
    plan:
      home: date=2027-02-12
      stay: check_out=2027-02-12
  - say: we only wrap up at 4 that day so no flight back before 6pm
    plan:
      home: not_before=18:00
- turns:
  - say: ok summer hols. 2 adults 2 kids, manchester to malaga 24 july for 10 nights. apartment, has to have a pool or there'll be a riot. we'll want a hire car too
    plan:
      party: 4
      out: search_flights origin=Manchester destination=M[aá]laga date=2027-07-24
      home: search_flights origin=M[aá]laga destination=Manchester date=2027-08-03
      stay: search_stays city=M[aá]laga check_in=2027-07-24 check_out=2027-08-03 kind=apartment amenities=(.*,)?pool(,.*)?
      car: search_rental_cars city=M[aá]laga start_date=2027-07-24 end_date=2027-08-03
      weather?: get_weather city=M[aá]laga
      pass?: find_transit_pass city=M[aá]laga days?=\d+
  - say: direct flights only btw, not doing a layover with those two again
    plan:
      out: nonstop=true
      home: nonstop=true
  - say: hmm dave says parking there is a nightmare. forget the car, just get us a taxi from the airport when we land
    plan:
      car: null
      transfer: book_airport_transfer vehicle?=taxi|minivan arrival_airport=<out|.*M[aá]laga.*|AGP arrives_at=<out
- turns:
  - say: me + 3 mates, berlin to prague on the bus, 16-18 april. we're skint so hostel. beer tour on the saturday
    plan:
      party: 4
      out: search_coaches origin=Berlin destination=Prague date=2027-04-16
      home: search_coaches origin=Prague destination=Berlin date=2027-04-18
      stay: search_stays city=Prague check_in=2027-04-16 check_out=2027-04-18 kind=hostel budget?=budget
      beer: search_tours city=Prague theme=beer date=2027-04-17
      weather?: get_weather city=Prague
      pass?: find_transit_pass city=Prague days?=\d+
  - say: jonas and his brother are in too now. also whats 150 euros in czech crowns
    plan:
      party: 6
      money: convert_currency amount=150(\.0)? from_currency=EUR to_currency=CZK
  - say: half of us have exams that week, oops. same thing but the weekend after
    plan:
      out: date=2027-04-23
      home: date=2027-04-25
      stay: check_in=2027-04-23 check_out=2027-04-25
      beer: date=2027-04-24
- turns:
  - say: Finally doing Japan! My husband and I fly Toronto to Tokyo Oct 9, home Oct 17. Need a hotel near Shinjuku, and can you check if we need a visa, we're both Canadian
    plan:
      party: 2
      out: search_flights origin=Toronto destination=Tokyo date=2027-10-09
      home: search_flights origin=Tokyo destination=Toronto date=2027-10-17
      stay: search_stays city=Tokyo check_in=2027-10-(09|10) check_out=2027-10-17 kind?=hotel near=.*Shinjuku.*
      visa: check_entry_rules destination=.*(Japan|Tokyo).* nationality=Canad.*
      place?: find_place query=.*Shinjuku.*
      weather?: get_weather city=Tokyo
      pass?: find_transit_pass city=Tokyo days?=\d+
  - say: would love a hike one of the days, nothing hard, his knee is still dodgy. and a sushi dinner obviously
    plan:
      hike: find_outdoor_trips city=Tokyo activity?=hiking difficulty=easy|moderate
      sushi: search_restaurants city=Tokyo cuisine=sushi meal?=dinner
  - say: business class for the flight home... no wait that'll cost a fortune, premium economy. way out can stay as it is
    plan:
      home: cabin=premium_economy
- catalog: netlify.swagger2.yaml
  turns:
  - say: something's off with harbour-bakery since this morning, pull up the deploys for that site
    plan:
      find?: listSites name?=harbour-bakery filter?=all
      site?: getSite site_id=<find|harbour-bakery(\.netlify\.app)?
      deploys: listSiteDeploys site_id=<find|<site|harbour-bakery(\.netlify\.app)?
  - say: just the ones that errored, on main. dont care about the rest
    plan:
      deploys: state=error branch=main
  - say: client's on the phone, roll the site back. and get me its form submissions so i can see if orders still came in
    plan:
      back: rollbackSiteDeploy site_id=<find|<site|<deploys|harbour-bakery(\.netlify\.app)?
      forms?: listSiteForms site_id=<find|<site|<deploys|harbour-bakery(\.netlify\.app)?
      orders: list(Site|Form)Submissions site_id|form_id=<find|<site|<deploys|<forms|harbour-bakery(\.netlify\.app)?
- catalog: petstore.swagger2.json
  turns:
  - say: lady at the counter wants pet 318, put an order in for it, just the one
    plan:
      pet?: getPetById petId=318
      order: placeOrder petId=318|<pet quantity=1 status?=placed
  - say: she's away till the 15th so ship it feb 16. and mark the pet as pending so nobody else sells it
    plan:
      order: shipDate=2027-02-16.*
      hold: updatePet(WithForm)? petId|id=318|<pet|<order status=pending name?=<pet photoUrls?=<pet category?=<pet tags?=<pet
  - say: actually she just paid in full so make that sold. can i see the stock counts after
    plan:
      hold: status=sold
      stock: getInventory
- catalog: brightsky.openapi30.yaml
  turns:
  - say: we're pouring concrete on wednesday, need the hourly forecast for the site, its at 51.34, 12.37
    plan:
      stations?: getSources lat=51\.34 lon=12\.37
      hourly: getWeather date=2027-02-03.* last_date?=2027-02-0[34].* lat|source_id|dwd_station_id=51\.34|<stations lon|source_id|dwd_station_id=12\.37|<stations tz?=Europe/Berlin
  - say: any weather warnings out for there? frost is what worries me
    plan:
      alerts: getAlerts lat=51\.34 lon=12\.37 tz?=Europe/Berlin|Etc/UTC
  - say: mixer cant come til friday, so do the forecast for then instead, and in berlin time pls
    plan:
      hourly: date=2027-02-05.* last_date?=2027-02-0[56].* tz=Europe/Berlin
- catalog: input-schema-todoist.tools.json
  turns:
  - say: need to ring the boiler guy tomorrow, stick that on my list. also whats overdue, ive lost track
    plan:
      ring: todoist_create_task content=.*boiler.* due_string=tomorrow|tue.*|2027-02-02|feb\w*.2(nd)?(,?.2027)?|2(nd)?.feb.*
      late: todoist_get_tasks filter=.*overdue.* limit?=\d+
  - say: no hot water at all now so that one's urgent, and today not tomorrow
    plan:
      ring: priority=4(\.0)? due_string=today|2027-02-01|feb\w*.1(st)?(,?.2027)?|1(st)?.feb.* description?=.*hot.water.*
  - say: while you're there, renew car insurance is done, did it at the weekend. and bin the book yoga class one, never gonna happen
    plan:
      done: todoist_complete_task task_name=(renew.)?car.insurance
      bin: todoist_delete_task task_name=(book.)?yoga(.class)?
- catalog: mcp-filesystem.tools.json
  turns:
  - say: disk nearly full again. whats in /srv/shop/logs, biggest first, and show me the last 40 lines of app.log in there
    plan:
      allowed?: list_allowed_directories
      sizes: list_directory_with_sizes path=/srv/shop/logs/? sortBy=size
      log: read_(text_)?file path=/srv/shop/logs/app\.log tail=40(\.0)?
  - say: 40 wont be enough, those stack traces are huge. 200
    plan:
      log: tail=200(\.0)?
  - say: once ive read it move the log over to /mnt/backup/feb, same name. that folder doesnt exist yet btw
    plan:
      folder: create_directory path=/mnt/backup/feb/?
      move: move_file source=/srv/shop/logs/app\.log destination=/mnt/backup/feb/app\.log
- turns:
  - say: Train from Zurich to Bologna on 13 May, back on 16 May, with a hotel. Two people.
    plan:
      party: 2
      out: search_trains origin=Z[uü]rich.* destination=Bologna.* date=2027-05-13
      home: search_trains origin=Bologna.* destination=Z[uü]rich.* date=2027-05-16
      stay: search_stays city=Bologna check_in=2027-05-13 check_out=2027-05-16 kind?=hotel
      weather?: get_weather city=Bologna
      pass?: find_transit_pass city=Bologna days?=\d+
  - say: Marta has always wanted to learn to make pasta, so could you find a cooking tour on the 14th? Just the two of us with the guide, not a group.
    plan:
      cook: search_tours city=Bologna theme=cooking date=2027-05-14 private=true
  - say: Move the cooking tour to the 15th.
    plan:
      cook: date=2027-05-15
- turns:
  - say: my cousin's getting married in porto on 19 june so i need to fly over from dublin the day before and come back on the 22nd. just me, guesthouse is fine
    plan:
      party: 1
      out: search_flights origin=Dublin destination=Porto date=2027-06-18
      home: search_flights origin=Porto destination=Dublin date=2027-06-22
      stay: search_stays city=Porto check_in=2027-06-18 check_out=2027-06-22 kind=guesthouse
      wedding?: add_calendar_event title=.*(wedding|married).* date=2027-06-19
      transfer?: book_airport_transfer
      weather?: get_weather city=Porto
      pass?: find_transit_pass city=Porto days?=\d+
  - say: the room needs air conditioning
    plan:
      stay: amenities=air_conditioning
  - say: just looked at my bank balance lol. cap it at 85 a night, and find me somewhere to leave my bags on the last day
    plan:
      stay: max_price=85(\.0)? budget?=budget
      bags: store_luggage city=Porto date=2027-06-22 bags?=[12]
- turns:
  - say: Three of us are going from Vilnius to Warsaw by coach on Friday 5 March (none of us drives) and returning on the 8th. We'd like an apartment with a kitchen.
    plan:
      party: 3
      out: search_coaches origin=Vilnius destination=Warsaw date=2027-03-05
      home: search_coaches origin=Warsaw destination=Vilnius date=2027-03-08
      stay: search_stays city=Warsaw check_in=2027-03-05 check_out=2027-03-08 kind=apartment amenities=kitchen
      weather?: get_weather city=Warsaw
      pass?: find_transit_pass city=Warsaw days?=\d+
  - say: Is there any theatre on the Saturday? Sorry, I mean opera, our Polish isn't up to a play.
    plan:
      show: search_events city=Warsaw kind=opera date=2027-03-06
  - say: Ruta gets sick on buses and says she can only face it once, so let's take the train home.
    plan:
      home: search_trains origin=Warsaw.* destination=Vilnius.*
- turns:
  - say: flights denver to seattle sept 9-13 for 2, plus a hotel and a rental car
    plan:
      party: 2
      out: search_flights origin=Denver destination=Seattle date=2027-09-09
      home: search_flights origin=Seattle destination=Denver date=2027-09-13
      stay: search_stays city=Seattle check_in=2027-09-09 check_out=2027-09-13 kind?=hotel
      car: search_rental_cars city=Seattle start_date=2027-09-09 end_date=2027-09-13
      transfer?: book_airport_transfer
      weather?: get_weather city=Seattle
      pass?: find_transit_pass city=Seattle days?=\d+
  - say: make the car electric, and the hotel has to have parking (got towed last time, long story)
    plan:
      car: size=electric
      stay: amenities=parking
  - say: turns out i have more pto left than i thought so we're staying two extra nights
    plan:
      home: date=2027-09-15
      stay: check_out=2027-09-15
      car: end_date=2027-09-15
- turns:
  - say: Dad and I are taking the train from Leeds to Edinburgh on 20 April for three nights, then the train back. We need a hotel, and he'd love a history tour on the 21st as he taught the subject for 30 years.
    plan:
      party: 2
      out: search_trains origin=Leeds.* destination=Edinburgh.* date=2027-04-20
      home: search_trains origin=Edinburgh.* destination=Leeds.* date=2027-04-23
      stay: search_stays city=Edinburgh check_in=2027-04-20 check_out=2027-04-23 kind?=hotel
      tour: search_tours city=Edinburgh theme=history date=2027-04-21
      weather?: get_weather city=Edinburgh
      pass?: find_transit_pass city=Edinburgh days?=\d+
  - say: He has the dentist first thing on the day we set off, so that train can't be earlier than 11:30.
    plan:
      out: not_before=11:30
  - say: My sister has invited herself along, so there are three of us now. She's vegan, so please find somewhere for dinner that does that.
    plan:
      party: 3
      dinner: search_restaurants city=Edinburgh diet=vegan meal?=dinner
- turns:
  - say: need some sun before winter properly hits. 4 of us flying lyon to marrakech 6 nov, back the 11th, no sorry the 12th. hotel with a spa, and a food tour on the 8th
    plan:
      party: 4
      out: search_flights origin=Lyon destination=Marrake[cs]h date=2027-11-06
      home: search_flights origin=Marrake[cs]h destination=Lyon date=2027-11-12
      stay: search_stays city=Marrake[cs]h check_in=2027-11-06 check_out=2027-11-12 kind?=hotel amenities=spa
      food: search_tours city=Marrake[cs]h theme=food date=2027-11-08
      transfer?: book_airport_transfer
      weather?: get_weather city=Marrake[cs]h
      pass?: find_transit_pass city=Marrake[cs]h days?=\d+
  - say: do brazilians need a visa
    plan:
      visa: check_entry_rules destination=.*(Morocco|Marrake[cs]h).* nationality=Brazil.*
  - say: nobody's keen on the food tour, they'd rather just wander. drop it and look for a night market
    plan:
      food: null
      market: find_markets city=Marrake[cs]h kind=night
- catalog: netlify.swagger2.yaml
  turns:
  - say: Start a build of the staging branch for site 7c41e9b2.
    plan:
      site?: getSite site_id=7c41e9b2
      build: createSiteBuild site_id=7c41e9b2|<site branch=staging
  - say: Last time it picked up stale dependencies, so have that build clear the cache.
    plan:
      build: clear_cache=true
  - say: My mistake, the branch is release-4, not staging. Could you also show me the site's TLS certificate? I think it expires soon.
    plan:
      build: branch=release-4
      cert: showSiteTLSCertificate site_id=7c41e9b2|<site|<build
- catalog: netlify.swagger2.yaml
  turns:
  - say: we've got a new contractor starting today, add noor@example.com to the fernhill-studio team as a developer
    plan:
      teams?: listAccountsForUser minimal?=true|false
      add: addMemberToAccount account_slug=fernhill-studio|<teams email=noor@example\.com role=Developer
  - say: hang on, she's only signing off designs and won't touch the code. reviewer is enough
    plan:
      add: role=Reviewer
  - say: then list the team's members
    plan:
      members: listMembersForAccount account_slug=fernhill-studio|<teams|<add
- catalog: petstore.swagger2.json
  turns:
  - say: look up order 7
    plan:
      order: getOrderById orderId=7
  - say: ugh can't read my own handwriting, it's a 9. and pull up the user tomasz_w too, he's the one who rang about it
    plan:
      order: orderId=9
      user: getUserByName username=tomasz_w
  - say: he's changed his mind, landlord won't allow pets. delete that order but keep his account
    plan:
      order: null
      look?: getOrderById orderId=9
      gone: deleteOrder orderId=9|<look
- catalog: brightsky.openapi30.yaml
  turns:
  - say: Current weather at lat 47.99, lon 7.85 please.
    plan:
      stations?: getSources lat=47\.99 lon=7\.85
      now: getCurrentWeather lat|source_id|dwd_station_id=47\.99|<stations lon|source_id|dwd_station_id=7\.85|<stations tz?=Europe/Berlin
  - say: It's going into a physics worksheet for my class, so I need it in SI units.
    plan:
      now: units=si
  - say: I'd like them to compare it with the storm we had, so add the hourly records for 12 January this year. Same spot, same units.
    plan:
      past: getWeather date=2027-01-12.* last_date?=2027-01-1[23].* lat|source_id|dwd_station_id=47\.99|<stations|<now lon|source_id|dwd_station_id=7\.85|<stations|<now units=si tz?=Europe/Berlin
- catalog: input-schema-todoist.tools.json
  turns:
  - say: the vet had to reschedule, so push my existing "Take Biscuit for jabs" task to thursday
    plan:
      find?: todoist_get_tasks filter?=.*(biscuit|jabs).* limit?=\d+(\.0)?
      vet: todoist_update_task task_name=(take.)?biscuit(.for.jabs)?|<find due_string=(this.|on.)?thu.*|2027-02-04|feb\w*.4(th)?(,?.2027)?|4(th)?.feb.*
  - say: add a task to buy flea tablets
    plan:
      flea: todoist_create_task content=(buy.)?flea.tablets
  - say: we run out on the 10th so make the tablets one due feb 9. oh and tick off pay window cleaner, he came round earlier
    plan:
      flea: due_string=2027-02-09|feb\w*.9(th)?(,?.2027)?|9(th)?.feb.* description?=.*run.*out.*
      paid: todoist_complete_task task_name=(pay.)?(the.)?window.cleaner
- catalog: mcp-filesystem.tools.json
  turns:
  - say: My accountant is chasing me for receipts and I've no idea where I saved them. Search /home/ines/Documents for *.pdf files.
    plan:
      allowed?: list_allowed_directories
      pdfs: search_files path=/home/ines/Documents/? pattern=(\*\*/)?\*\.pdf
  - say: Search /home/ines/Downloads instead.
    plan:
      pdfs: path=/home/ines/Downloads/?
  - say: Also rename /home/ines/tax/draft.csv to final.csv... actually, call it expenses-2026.csv, she'll want the year on it. Same folder.
    plan:
      rename: move_file source=/home/ines/tax/draft\.csv destination=/home/ines/tax/expenses-2026\.csv
