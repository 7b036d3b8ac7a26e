# These cases are model-labelled, by a model that had not read the planner.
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
