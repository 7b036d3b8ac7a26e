# These cases are model-labelled, by a model that had not read the planner.
- turns:
  - say: Train from Munich to Ljubljana on 13 May, back on the 17th. Two of us, in an apartment, and we'd like to go kayaking
    plan:
      party: 2
      out: search_trains origin=Munich destination=Ljubljana date=2027-05-13
      home: search_trains origin=Ljubljana destination=Munich date=2027-05-17
      stay: search_stays city=Ljubljana check_in=2027-05-13 check_out=2027-05-17 kind=apartment
      kayak: find_outdoor_trips city=Ljubljana activity=kayaking
  - say: first class on the way back only
    plan:
      home: travel_class=first
  - say: Tom has done his shoulder in, so the kayaking is off. Could you find us a wine tour instead?
    plan:
      kayak: null
      wine: search_tours city=Ljubljana theme=wine
- catalog: netlify.swagger2.yaml
  turns:
  - say: which forms does the site harbour-yoga have?
    plan:
      find: listSites name=harbour-yoga filter?=all
      forms: listSiteForms site_id=<find
  - say: get the site's submissions too, 25 per page
    plan:
      sent: listSiteSubmissions site_id=<find per_page=25 page?=1
  - say: wrong site sorry, its harbour-pilates
    plan:
      find: name=harbour-pilates
- turns:
  - say: flights manchester to malaga 3-10 july, 2 adults and 2 kids, hotel with a pool and a hire car
    plan:
      party: 4
      out: search_flights origin=Manchester destination=M[aá]laga date=2027-07-03
      home: search_flights origin=M[aá]laga destination=Manchester date=2027-07-10
      stay: search_stays city=M[aá]laga check_in=2027-07-03 check_out=2027-07-10 kind?=hotel amenities=pool(,parking)?|parking,pool
      car: search_rental_cars city=M[aá]laga
  - say: make the car an electric one
    plan:
      car: size=electric
  - say: can we fly from liverpool instead, both ways
    plan:
      out: origin=Liverpool
      home: destination=Liverpool
- catalog: petstore.swagger2.json
  turns:
  - say: Look up pet 318 and place an order for one of it
    plan:
      pet: getPetById petId=318
      order: placeOrder petId=318|<pet quantity=1 status?=placed
  - say: also delete order 6
    plan:
      old: deleteOrder orderId=6
  - say: Hang on, the customer just rang and she still wants order 6, so don't delete it, just show it to me.
    plan:
      old: getOrderById
- turns:
  - say: I'm going to Vienna on my own, flying from Oslo on Thursday 11 March for three nights. Hotel please, and I want to see an opera
    plan:
      party: 1
      out: search_flights origin=Oslo destination=Vienna date=2027-03-11
      home: search_flights origin=Vienna destination=Oslo date=2027-03-14
      stay: search_stays city=Vienna check_in=2027-03-11 check_out=2027-03-14 kind?=hotel
      opera: search_events city=Vienna kind=opera
  - say: Come home on the Monday instead
    plan:
      home: date=2027-03-15
      stay: check_out=2027-03-15
  - say: how much is 3000 norwegian kroner in euros
    plan:
      money: convert_currency amount=3000(\.0)? from_currency=NOK to_currency=EUR
- turns:
  - say: 5 of us by coach from Berlin to Prague, 23 to 25 April, hostel, with a beer tour
    plan:
      party: 5
      out: search_coaches origin=Berlin destination=Prague date=2027-04-23
      home: search_coaches origin=Prague destination=Berlin date=2027-04-25
      stay: search_stays city=Prague check_in=2027-04-23 check_out=2027-04-25 kind=hostel
      beer: search_tours city=Prague theme=beer
      pub?: find_bars kind=pub
  - say: change prague to wroclaw
    plan:
      out: destination=Wroc[lł]aw
      home: origin=Wroc[lł]aw
      stay: city=Wroc[lł]aw
      beer: city=Wroc[lł]aw
      pub?: city=Wroc[lł]aw
      meal?: search_restaurants city=Wroc[lł]aw
      sights?: find_sights city=Wroc[lł]aw
  - say: Jonas and Mia got the weekend off after all so they're joining us. And put a flea market in, Mia loves those
    plan:
      party: 7
      flea: find_markets city=Wroc[lł]aw kind=flea
- catalog: brightsky.openapi30.yaml
  turns:
  - say: current weather and any alerts at lat 47.99, lon 7.85
    plan:
      now: getCurrentWeather lat=47\.99 lon=7\.85 tz?=Europe/Berlin
      alerts: getAlerts lat=47\.99 lon=7\.85 tz?=Europe/Berlin
  - say: SI units for the weather please
    plan:
      now: units=si
  - say: drop the alerts
    plan:
      alerts: null
- turns:
  - say: Taking my mum from Paris to Lyon by train, 8-11 June. We need a hotel, a cooking class and one French dinner.
    plan:
      party: 2
      out: search_trains origin=Paris destination=Lyon date=2027-06-08
      home: search_trains origin=Lyon destination=Paris date=2027-06-11
      stay: search_stays city=Lyon check_in=2027-06-08 check_out=2027-06-11 kind?=hotel
      cooking: search_tours city=Lyon theme=cooking
      meal: search_restaurants city=Lyon cuisine=French|local meal?=dinner
  - say: the dinner needs to be gluten free
    plan:
      meal: diet=gluten-free
  - say: Move the whole trip a week later
    plan:
      out: date=2027-06-15
      home: date=2027-06-18
      stay: check_in=2027-06-15 check_out=2027-06-18
      cooking: date?=2027-06-1[5-8]
- catalog: input-schema-todoist.tools.json
  turns:
  - say: add a task to descale the kettle, due saturday
    plan:
      kettle: todoist_create_task content=descale.*kettle due_string=.*sat.*|2027-02-06 priority?=1
  - say: tick off "Return library books" too
    plan:
      books: todoist_complete_task task_name=Return.library.books
  - say: We've got guests coming earlier than I thought, so the kettle one should be due Thursday, and make it urgent
    plan:
      kettle: due_string=.*thu.*|2027-02-04 priority=4
- turns:
  - say: Three friends flying Amsterdam to Tallinn 16-20 September, guesthouse, a walking tour and a concert
    plan:
      party: 3
      out: search_flights origin=Amsterdam destination=Tallinn date=2027-09-16
      home: search_flights origin=Tallinn destination=Amsterdam date=2027-09-20
      stay: search_stays city=Tallinn check_in=2027-09-16 check_out=2027-09-20 kind=guesthouse
      walk: search_tours city=Tallinn theme=walking
      concert: search_events city=Tallinn kind=concerts
  - say: do the walking tour on the saturday afternoon
    plan:
      walk: date=2027-09-18 time_of_day=afternoon
  - say: skip the concert
    plan:
      concert: null
- catalog: mcp-filesystem.tools.json
  turns:
  - say: show me the last 40 lines of /srv/shop/logs/checkout.log
    plan:
      log: read_(text_)?file path=/srv/shop/logs/checkout\.log tail=40(\.0)?
  - say: actually the first 15 lines instead
    plan:
      log: tail= head=15(\.0)?
  - say: then rename it to checkout-jan.log
    plan:
      rename: move_file source=/srv/shop/logs/checkout\.log destination=/srv/shop/logs/checkout-jan\.log
- turns:
  - say: work trip to Milan, just me, fly from Copenhagen next Tuesday the 9th and back on Friday the 12th, hotel with a gym
    plan:
      party: 1
      out: search_flights origin=Copenhagen destination=Milan date=2027-02-09
      home: search_flights origin=Milan destination=Copenhagen date=2027-02-12
      stay: search_stays city=Milan check_in=2027-02-09 check_out=2027-02-12 kind?=hotel amenities=gym(,wifi)?|wifi,gym
  - say: Finance have just told me the hotel can't be over 170 a night. Also, can you check what the weather will be like while I'm there?
    plan:
      stay: max_price=170(\.0)?
      weather: get_weather city=Milan start_date=2027-02-09 end_date?=2027-02-12
  - say: direct flihgts only
    plan:
      out: nonstop=True
      home: nonstop=True
