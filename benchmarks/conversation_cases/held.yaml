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
