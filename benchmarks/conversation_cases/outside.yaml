# These cases are model-labelled, by a model that had not read the planner.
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
