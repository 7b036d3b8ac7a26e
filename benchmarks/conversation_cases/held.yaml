- turns:
  - say: 4 of us from Geneva to Nice by train, 11-14 June, we'd like a boat trip and a hotel with a pool
    plan:
      party: 4
      out: search_trains origin=Geneva destination=Nice date=2027-06-11
      home: search_trains origin=Nice destination=Geneva date=2027-06-14
      stay: search_stays city=Nice check_in=2027-06-11 check_out=2027-06-14 amenities=pool
      boat: search_tours theme=boat
  - say: the boat trip on Sunday please
    plan:
      boat: date=2027-06-13
  - say: my sister can't come after all
    plan:
      party: 3
- turns:
  - say: Taking my dad to Krakow from Glasgow on 5 October for three nights. History tour, kosher food
    plan:
      party: 2
      out: search_flights origin=Glasgow destination=Krak.w date=2027-10-05
      home: search_flights origin=Krak.w destination=Glasgow date=2027-10-08
      stay: search_stays city=Krak.w check_in=2027-10-05 check_out=2027-10-08
      tour: search_tours theme=history
      meal: search_restaurants diet=kosher
  - say: a private tour would be better
    plan:
      tour: private=True
  - say: stay two more nights
    plan:
      home: date=2027-10-10
      stay: check_out=2027-10-10
- catalog: netlify.swagger2.yaml
  turns:
  - say: list the failed deploys of landing-page
    plan:
      find: listSites name=landing-page
      deploys: listSiteDeploys site_id=<find state=error
  - say: 10 per page
    plan:
      deploys: per_page=10
  - say: and cancel deploy 64ab12cd
    plan:
      cancel: cancelSiteDeploy deploy_id=64ab12cd
- turns:
  - say: Boston to Montreal April 16 through April 19, my girlfriend and I, museums and a nice French restaurant
    plan:
      party: 2
      out: search_flights origin=Boston destination=Montr.al date=2027-04-16
      home: search_flights origin=Montr.al destination=Boston date=2027-04-19
      stay: search_stays city=Montr.al check_in=2027-04-16 check_out=2027-04-19
      art: find_sights kind=museums
      meal: search_restaurants cuisine=French
  - say: let's take the bus both ways
    plan:
      out: search_coaches
      home: search_coaches
  - say: we'd like to be near the old port
    plan:
      stay: near=.*old.port
- turns:
  - say: 'Copenhagen, then Stockholm: from Berlin by train 3 July, 3 nights in each, 2 adults and 2 children'
    plan:
      party: 4
      out: search_trains origin=Berlin destination=Copenhagen date=2027-07-03
      stay: search_stays city=Copenhagen check_in=2027-07-03 check_out=2027-07-06
      'on': search_trains origin=Copenhagen destination=Stockholm date=2027-07-06
      stay2: search_stays city=Stockholm check_in=2027-07-06 check_out=2027-07-09
      home: search_trains origin=Stockholm destination=Berlin date=2027-07-09
  - say: fly home
    plan:
      home: search_flights
  - say: apartments everywhere
    plan:
      stay: kind=apartment
      stay2: kind=apartment
- catalog: netlify.swagger2.yaml
  turns:
  - say: show the DNS of the site wiki-internal
    plan:
      find: listSites name=wiki-internal
      dns: getDNSForSite site_id=<find
  - say: also list its files
    plan:
      files: listSiteFiles site_id=<find
  - say: drop the DNS part
    plan:
      dns: null
- turns:
  - say: De Lisboa para Madrid de avião, 20 a 23 de maio de 2027, três pessoas, museus
    plan:
      party: 3
      out: search_flights origin=Lisbo. destination=Madrid date=2027-05-20
      home: search_flights origin=Madrid destination=Lisbo. date=2027-05-23
      stay: search_stays city=Madrid check_in=2027-05-20 check_out=2027-05-23
      art: find_sights kind=museums
  - say: somos quatro
    plan:
      party: 4
  - say: hotel com ginásio
    plan:
      stay: amenities=gym
- turns:
  - say: sales kickoff in Dubai, 18 people from London, 24-27 Jan 2028... sorry, 24-27 March 2027, nonstop flights
    plan:
      party: 18
      out: search_flights origin=London destination=Dubai date=2027-03-24 nonstop=True
      home: search_flights origin=Dubai destination=London date=2027-03-27 nonstop=True
      stay: search_stays city=Dubai check_in=2027-03-24 check_out=2027-03-27
  - say: premium economy for everyone
    plan:
      out: cabin=premium_economy
      home: cabin=premium_economy
  - say: add a round of golf
    plan:
      golf: find_outdoor_trips activity=golf
- catalog: petstore.swagger2.json
  turns:
  - say: delete the user tbrown and then log out
    plan:
      drop: deleteUser username=tbrown
      out: logoutUser
  - say: the username is tbrowne
    plan:
      drop: username=tbrowne
  - say: fetch that user first
    plan:
      get: getUserByName username=tbrowne
- turns:
  - say: im going to reykjavik from newyork sept 3 for 5 nights by myself, hiking and hot springs
    plan:
      party: 1
      out: search_flights origin=New.?York.* destination=Reykjav.k date=2027-09-03
      home: search_flights origin=Reykjav.k destination=New.?York.* date=2027-09-08
      stay: search_stays city=Reykjav.k check_in=2027-09-03 check_out=2027-09-08
      hike: find_outdoor_trips activity=hiking
      bath: find_sights kind=thermal_baths
  - say: shift the whole thing back by 3 days, later I mean
    plan:
      out: date=2027-09-06
      home: date=2027-09-11
      stay: check_in=2027-09-06 check_out=2027-09-11
  - say: no more than 150 per night
    plan:
      stay: max_price=150
- turns:
  - say: Three friends, Bologna to Naples by train on 29 April, back 2 May, pizza and a walking tour, no hostels
    plan:
      party: 3
      out: search_trains origin=Bologna destination=Naples date=2027-04-29
      home: search_trains origin=Naples destination=Bologna date=2027-05-02
      stay: search_stays city=Naples check_in=2027-04-29 check_out=2027-05-02
      walk: search_tours theme=walking
      meal: search_restaurants
  - say: forget the walking tour
    plan:
      walk: null
  - say: leave on the 28th
    plan:
      out: date=2027-04-28
      stay: check_in=2027-04-28
- catalog: petstore.swagger2.json
  turns:
  - say: how many pets do we have in each status?
    plan:
      stock: getInventory
  - say: also list the available ones
    plan:
      find: findPetsByStatus status=available
  - say: and order one of pet 18
    plan:
      order: placeOrder petId=18 quantity=1 status?=placed
- catalog: mcp-filesystem.tools.json
  turns:
  - say: move /tmp/scan.pdf to /home/lee/docs/lease.pdf
    plan:
      move: move_file source=/tmp/scan.pdf destination=/home/lee/docs/lease.pdf
  - say: create /home/lee/docs beforehand
    plan:
      make: create_directory path=/home/lee/docs
  - say: the source is scan2.pdf
    plan:
      move: source=/tmp/scan2.pdf
- catalog: input-schema-todoist.tools.json
  turns:
  - say: create a task to call the plumber tomorrow at 9
    plan:
      add: todoist_create_task content=call.the.plumber\.? due_string=tomorrow.at.9.*
  - say: make it 11
    plan:
      add: due_string=tomorrow.at.11.*
  - say: mark buy milk as done
    plan:
      done: todoist_complete_task task_name=buy.milk
- catalog: brightsky.openapi30.yaml
  turns:
  - say: what's the weather right now at 51.34, 12.37
    plan:
      now: getCurrentWeather lat=51.34 lon=12.37
  - say: SI units
    plan:
      now: units=si
  - say: plus the hourly forecast for 3 February
    plan:
      ahead: getWeather lat=51.34 lon=12.37 date=2027-02-03.* last_date?=2027-02-0[34].* units?=si
