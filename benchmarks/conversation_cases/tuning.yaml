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
