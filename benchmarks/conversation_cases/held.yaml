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
