# The built-in catalog, in the format of docs/catalogs.md.
shared:
  - &city {type: string, minLength: 1, description: City, x-question: "In which city?"}
  - &origin {type: string, minLength: 1, title: From, description: City the trip starts from, x-question: "Where do you start from?"}
  - &destination {type: string, minLength: 1, title: To, description: City to travel to, x-question: "Where do you want to go?"}
  - &date {type: string, format: date, description: Day, x-question: "On which day?"}
  - &start {type: string, format: date, title: First day, description: First day, x-question: "From which day?"}
  - &end {type: string, format: date, title: Last day, description: Last day, x-question: "Until which day?"}
  - &clock {type: string, pattern: "^([01][0-9]|2[0-3]):[0-5][0-9]$", description: "Time of day, HH:MM", x-question: "At what time?"}
  - &people {type: integer, minimum: 1, maximum: 500, description: Number of people}
  - &name {type: string, minLength: 1, description: Full name of the person, x-question: "Whose name goes on the booking?"}
  - &step_free {type: boolean, title: Step-free, description: Usable with a wheelchair, x-cues: [wheelchair, stairs], x-personal: true}
  - &currency {type: string, enum: [EUR, USD, GBP, CHF, JPY, CAD, AUD, SEK, NOK, DKK, PLN, CZK, HUF, TRY, BRL, MXN, INR, CNY, KRW, THB, ZAR]}
  - &sort {type: string, enum: [best, price], title: Sort by, description: Order of the results, x-wish: false}
  - &earliest {<<: *clock, title: Not before, description: "Earliest time of departure, HH:MM", x-wish: not before a time}
  - &text {type: string}
  - &moment {type: string, format: date-time}
  - &money {type: object, properties: {amount: {type: number}, currency: {type: string}}}
  - &booked
    type: object
    properties:
      confirmation: {type: string, description: Confirmation code of the booking}
      starts_at: *moment
      ends_at: *moment
      price: *money
  - &confirmed {confirmation: K7Q2PD, starts_at: "2027-09-03T09:10:00+02:00", ends_at: "2027-09-03T11:45:00+02:00", price: {amount: 184, currency: EUR}}

tools:
  - name: search_flights
    title: Search flights
    description: Find flights between two cities, to fly there by plane.
    category: Getting there
    effect: read
    call_cost: web
    summary: "Flight {origin} → {destination}[, {date}][, {cabin}][, {nonstop}]"
    implied_by: [going to a place from a place]
    trip: {kind: journey, word: flight, also: [flights, fly, plane], origin: origin, city: destination, day: date, people: travellers}
    parameters:
      type: object
      additionalProperties: false
      required: [origin, destination, date]
      properties:
        origin: *origin
        destination: *destination
        date: *date
        return_date: {type: string, format: date, description: Day of the flight back}
        travellers: *people
        cabin: {type: string, enum: [economy, premium_economy, business, first], default: economy, description: Class of travel, x-price-order: true}
        nonstop: {type: boolean, description: Direct flights only, x-cues: [direct, non-stop]}
        not_before: *earliest
        sort: *sort
    output_schema:
      type: object
      properties:
        offers:
          type: array
          items:
            type: object
            properties:
              id: {type: string, description: Flight offer}
              airline: *text
              departs_at: *moment
              arrives_at: {type: string, format: date-time, description: When the flight lands}
              arrival_airport: {type: string, description: Airport where the flight lands}
              price: *money
    examples:
      - goal: Fly from Oslo to Rome on 3 September 2027
        arguments: {origin: Oslo, destination: Rome, date: "2027-09-03"}
        output: {offers: [{id: F-1042, airline: Example Air, departs_at: "2027-09-03T09:10:00+02:00", arrives_at: "2027-09-03T12:15:00+02:00", arrival_airport: Rome Fiumicino, price: {amount: 184, currency: EUR}}]}
      - goal: We are flying out, and need plane tickets

  - name: book_flight
    title: Book a flight
    description: Buy the tickets for a flight offer.
    category: Getting there
    effect: write
    call_cost: heavy
    summary: "Book the flight[ for {traveller_name}][, {seat} seat]"
    follows: [search_flights]
    trip: {kind: other, word: booking, name: traveller_name}
    parameters:
      type: object
      additionalProperties: false
      required: [offer_id, traveller_name]
      properties:
        offer_id: {type: string, title: Flight, description: Flight offer, x-question: "Which flight? Link a flight search to this step."}
        traveller_name: *name
        seat: {type: string, enum: [window, aisle], description: Seat, x-personal: true}
        checked_bags: {type: integer, minimum: 0, maximum: 5, description: Number of checked bags, x-wish: checked bags, x-personal: true}
    output_schema: *booked
    examples:
      - {goal: Buy flight offer F-1042 for Ada Example, arguments: {offer_id: F-1042, traveller_name: Ada Example}, output: *confirmed}

  - name: search_trains
    title: Search trains
    description: Find rail connections between two cities, to go by train.
    category: Getting there
    effect: read
    call_cost: web
    summary: "Train {origin} → {destination}[, {date}][, {travel_class} class][, {overnight}]"
    trip: {kind: journey, word: train, also: [trains, rail], nearby: true, overland: true, origin: origin, city: destination, day: date, people: travellers}
    parameters:
      type: object
      additionalProperties: false
      required: [origin, destination, date]
      properties:
        origin: *origin
        destination: *destination
        date: *date
        travellers: *people
        travel_class: {type: string, enum: [second, first], default: second, title: Class, description: Class of travel, x-price-order: true}
        overnight: {type: boolean, description: Night train with a sleeper, x-cues: [sleeper, night train]}
        not_before: *earliest
        step_free: *step_free
        sort: *sort
    output_schema: &connections
      type: object
      properties:
        offers:
          type: array
          items:
            type: object
            properties:
              id: {type: string, description: Connection offer}
              operator: *text
              departs_at: *moment
              arrives_at: *moment
              arrival_station: {type: string, description: Station where the journey ends}
              changes: {type: integer}
              price: *money
    examples:
      - goal: Take the train from Vienna to Prague on 3 September 2027
        arguments: {origin: Vienna, destination: Prague, date: "2027-09-03"}
        output: &connection {offers: [{id: C-88, operator: Example Lines, departs_at: "2027-09-03T08:10:00+02:00", arrives_at: "2027-09-03T12:20:00+02:00", arrival_station: Central Station, changes: 0, price: {amount: 29, currency: EUR}}]}
      - goal: Travelling by rail

  - name: book_train
    title: Book a train
    description: Buy the tickets for a train connection.
    category: Getting there
    effect: write
    call_cost: heavy
    summary: "Book the train[ for {traveller_name}][, {reserved_seat}]"
    follows: [search_trains]
    trip: {kind: other, word: booking, name: traveller_name}
    parameters:
      type: object
      additionalProperties: false
      required: [offer_id, traveller_name]
      properties:
        offer_id: {type: string, title: Train, description: Connection offer, x-question: "Which train? Link a train search to this step."}
        traveller_name: *name
        reserved_seat: {type: boolean, description: Reserve a seat}
    output_schema: *booked
    examples:
      - {goal: Buy train offer C-88 for Ada Example, arguments: {offer_id: C-88, traveller_name: Ada Example}, output: *confirmed}

  - name: search_coaches
    title: Search coaches
    description: Find long-distance buses between two cities, the cheap way to go.
    category: Getting there
    effect: read
    call_cost: web
    summary: "Coach {origin} → {destination}[, {date}][, {overnight}]"
    trip: {kind: journey, word: coach, also: [coaches, bus], overland: true, origin: origin, city: destination, day: date, people: travellers}
    parameters:
      type: object
      additionalProperties: false
      required: [origin, destination, date]
      properties:
        origin: *origin
        destination: *destination
        date: *date
        travellers: *people
        overnight: {type: boolean, description: Travel through the night}
        not_before: *earliest
    output_schema: *connections
    examples:
      - {goal: Go by bus from Riga to Tallinn on 3 September 2027, arguments: {origin: Riga, destination: Tallinn, date: "2027-09-03"}, output: *connection}

  - name: search_stays
    title: Search places to stay
    description: Find a hotel, apartment, guesthouse or hostel with a room for the night.
    category: Stays
    effect: read
    call_cost: web
    summary: "[{kind}] in {city}[, {check_in}][ – {check_out}][, {budget}]"
    implied_by: [a few days in a place, a week away, a weekend trip, two nights, a holiday abroad, a honeymoon]
    trip: {kind: stay, word: lodging, city: city, day: check_in, last_day: check_out, people: guests}
    parameters:
      type: object
      additionalProperties: false
      required: [city, check_in, check_out]
      properties:
        city: *city
        check_in: {type: string, format: date, title: Check-in, description: Day of arrival, x-question: "On which day do you arrive?"}
        check_out: {type: string, format: date, title: Check-out, description: Day of leaving, x-question: "On which day do you leave?"}
        guests: *people
        kind: {type: string, enum: [hotel, apartment, guesthouse, hostel], default: hotel, description: Kind of place}
        budget: {type: string, enum: [budget, mid-range, luxury], title: Price level, description: Price level, x-price-order: true}
        min_stars: {type: integer, minimum: 1, maximum: 5, title: Stars, description: Fewest stars of the hotel, x-wish: stars}
        amenities: {type: array, uniqueItems: true, items: {type: string, enum: [breakfast, kitchen, pool, parking, pets, cot, wifi, gym, spa, air_conditioning]}, description: What it must have}
        near: {type: string, minLength: 1, description: District or landmark to be close to, x-wish: near a place, x-cues: [near, close, next]}
        max_price: {type: number, minimum: 0, title: Nightly price limit, description: Most that a night may cost, x-wish: price limit a night}
        sort: *sort
        step_free: *step_free
    output_schema:
      type: object
      properties:
        stays:
          type: array
          items:
            type: object
            properties:
              id: {type: string, description: Place to stay}
              name: *text
              address: {type: string, description: Address of the place to stay}
              rating: {type: number}
              price: *money
    examples:
      - goal: A hotel in Rome from 3 to 6 September 2027
        arguments: {city: Rome, check_in: "2027-09-03", check_out: "2027-09-06"}
        output: {stays: [{id: S-17, name: Hotel Example, address: 1 Example Street, rating: 8.7, price: {amount: 420, currency: EUR}}]}
      - goal: Somewhere to stay and sleep, accommodation

  - name: book_stay
    title: Book a stay
    description: Reserve the room that was found at a hotel or apartment.
    category: Stays
    effect: write
    call_cost: heavy
    summary: "Book the stay[ for {traveller_name}][, {rate} rate]"
    follows: [search_stays]
    trip: {kind: other, word: booking, name: traveller_name}
    parameters:
      type: object
      additionalProperties: false
      required: [stay_id, traveller_name]
      properties:
        stay_id: {type: string, title: Stay, description: Place to stay, x-question: "Which place? Link a search for stays to this step."}
        traveller_name: *name
        rate: {type: string, enum: [prepaid, refundable], description: Rate, x-price-order: true}
        contact:
          type: object
          additionalProperties: false
          description: How the host reaches you
          properties:
            email: {type: string, format: email}
            phone: *text
    output_schema:
      type: object
      properties:
        confirmation: {type: string, description: Confirmation code of the booking}
        address: {type: string, description: Address of the place to stay}
        price: *money
    examples:
      - {goal: Reserve stay S-17 for Ada Example, arguments: {stay_id: S-17, traveller_name: Ada Example}, output: {confirmation: H4X9, address: 1 Example Street, price: {amount: 420, currency: EUR}}}

  - name: store_luggage
    title: Find luggage storage
    description: Find lockers to leave bags for some hours before check-in or after check-out.
    category: Stays
    effect: read
    call_cost: web
    summary: "Luggage storage in {city}[, {date}]"
    trip: {kind: outing, word: luggage storage, city: city, day: date}
    parameters:
      type: object
      additionalProperties: false
      required: [city, date]
      properties:
        city: *city
        date: *date
        bags: {type: integer, minimum: 1, maximum: 10, description: Number of bags}
    output_schema: &places
      type: object
      properties:
        places:
          type: array
          items:
            type: object
            properties:
              name: *text
              address: {type: string, description: Address of the place}
              opening_hours: *text
    examples:
      - {goal: Leave our bags in Rome on 6 September 2027, arguments: {city: Rome, date: "2027-09-06"}, output: &place {places: [{name: Example Hall, address: 2 Example Square, opening_hours: "09:00-18:00"}]}}

  - name: search_restaurants
    title: Search restaurants
    description: Find restaurants where to eat breakfast, lunch or dinner.
    category: Food
    effect: read
    service: restaurants
    call_cost: web
    summary: "[{cuisine} ][{meal}] in {city}[, {diet}][, {budget}]"
    implied_by: [a few days in a place, a day out in town]
    trip: {kind: outing, word: restaurant, usual: true, city: city}
    parameters:
      type: object
      additionalProperties: false
      required: [city]
      properties:
        city: *city
        meal: {type: string, enum: [dinner, lunch, breakfast], default: dinner, description: Meal}
        cuisine: {type: string, enum: [local, seafood, Italian, French, Japanese, sushi, Chinese, Indian, Thai, Mexican, tapas], description: Cuisine}
        diet: {type: string, enum: [vegetarian, vegan, gluten-free, halal, kosher], description: Diet, x-personal: true}
        budget: {type: string, enum: [budget, mid-range, fine_dining], title: Price level, description: Price level, x-price-order: true}
        step_free: *step_free
    output_schema:
      type: object
      properties:
        restaurants:
          type: array
          items:
            type: object
            properties:
              id: {type: string, description: Restaurant}
              name: *text
              address: {type: string, description: Address of the restaurant}
              rating: {type: number}
    examples:
      - goal: A vegan dinner in Rome
        arguments: {city: Rome, meal: dinner, diet: vegan}
        output: {restaurants: [{id: R-5, name: Trattoria Example, address: 3 Example Lane, rating: 4.6}]}
      - goal: Good places to eat

  - name: reserve_table
    title: Reserve a table
    description: Reserve a table at a restaurant.
    category: Food
    effect: write
    call_cost: heavy
    summary: "Reserve a table[, {date}][ at {time}][, {seating}]"
    follows: [search_restaurants]
    trip: {kind: other, word: table reservation, day: date, people: party_size, name: traveller_name}
    parameters:
      type: object
      additionalProperties: false
      required: [restaurant_id, date, time, traveller_name]
      properties:
        restaurant_id: {type: string, title: Restaurant, description: Restaurant, x-question: "Which restaurant? Link a restaurant search to this step."}
        date: *date
        time: *clock
        traveller_name: *name
        party_size: *people
        seating: {type: string, enum: [indoors, terrace], description: Where to sit}
    output_schema: *booked
    examples:
      - {goal: "A table at R-5 on 3 September 2027 at 8pm for Ada Example", arguments: {restaurant_id: R-5, date: "2027-09-03", time: "20:00", traveller_name: Ada Example}, output: *confirmed}

  - name: find_markets
    title: Find markets
    description: Find food halls, farmers' markets and street markets.
    category: Food
    effect: read
    service: markets
    call_cost: web
    summary: "[{kind} ]markets in {city}"
    trip: {kind: outing, word: market, city: city}
    parameters:
      type: object
      additionalProperties: false
      required: [city]
      properties:
        city: *city
        kind: {type: string, enum: [food, farmers, flea, night], default: food, description: Kind of market}
    output_schema: *places
    examples:
      - {goal: Browse a street food market in Rome, arguments: {city: Rome, kind: food}, output: *place}

  - name: find_bars
    title: Find cafés and bars
    description: Find cafés, bakeries and bars for coffee, drinks or nightlife.
    category: Food
    effect: read
    service: bars
    call_cost: web
    summary: "[{kind}] in {city}"
    trip: {kind: outing, word: drinks, city: city}
    parameters:
      type: object
      additionalProperties: false
      required: [city]
      properties:
        city: *city
        kind: {type: string, enum: [café, bakery, wine_bar, rooftop_bar, pub], default: café, description: Kind of place}
    output_schema: *places
    examples:
      - {goal: A wine bar in Rome, arguments: {city: Rome, kind: wine_bar}, output: *place}

  - name: search_tours
    title: Search tours
    description: Find guided tours on a theme, such as food, wine, history or a boat trip.
    category: Things to do
    effect: read
    call_cost: web
    summary: "[{theme} ]tour in {city}[, {date}][, {time_of_day}][, {private}]"
    trip: {kind: outing, word: tour, city: city, day: date, people: travellers}
    parameters:
      type: object
      additionalProperties: false
      required: [city]
      properties:
        city: *city
        date: *date
        travellers: *people
        theme: {type: string, enum: [food, walking, history, wine, boat, bike, art, cooking, beer], description: Theme}
        time_of_day: {type: string, enum: [morning, evening, afternoon], description: Time of day}
        private: {type: boolean, description: A guide for your party alone}
        step_free: *step_free
    output_schema:
      type: object
      properties:
        tours:
          type: array
          items:
            type: object
            properties:
              id: {type: string, description: Tour}
              name: *text
              meeting_point: {type: string, description: Address where the tour starts}
              starts_at: *moment
              price: *money
    examples:
      - goal: A guided history walk in Rome
        arguments: {city: Rome, theme: history}
        output: {tours: [{id: T-9, name: Old Town on Foot, meeting_point: 2 Example Square, starts_at: "2027-09-04T10:00:00+02:00", price: {amount: 35, currency: EUR}}]}

  - name: book_tour
    title: Book a tour
    description: Buy places on a guided tour that was found.
    category: Things to do
    effect: write
    call_cost: heavy
    summary: "Book the tour[ for {traveller_name}]"
    follows: [search_tours]
    trip: {kind: other, word: booking, name: traveller_name}
    parameters:
      type: object
      additionalProperties: false
      required: [tour_id, traveller_name]
      properties:
        tour_id: {type: string, title: Tour, description: Tour, x-question: "Which tour? Link a tour search to this step."}
        traveller_name: *name
    output_schema: *booked
    examples:
      - {goal: Put Ada Example on tour T-9, arguments: {tour_id: T-9, traveller_name: Ada Example}, output: *confirmed}

  - name: find_sights
    title: Find sights
    description: Find museums, landmarks, viewpoints, parks and beaches to visit.
    category: Things to do
    effect: read
    service: sights
    call_cost: web
    summary: "[{kind}] in {city}[: {name}][, {child_friendly}]"
    implied_by: [a few days in a place, a weekend trip, a day out in town]
    trip: {kind: outing, word: sights, usual: true, city: city}
    parameters:
      type: object
      additionalProperties: false
      required: [city]
      properties:
        city: *city
        kind: {type: string, enum: [landmarks, museums, viewpoints, parks, beaches, temples, galleries, thermal_baths, theme_parks, shopping], default: landmarks, description: Kind of sight}
        name: {type: string, minLength: 1, description: Name of one particular sight, x-wish: a named place}
        child_friendly: {type: boolean, title: Child-friendly, description: Good for children or kids, x-cues: [kids, children, family]}
        step_free: *step_free
    output_schema:
      type: object
      properties:
        sights:
          type: array
          items:
            type: object
            properties:
              id: {type: string, description: Sight}
              name: *text
              address: {type: string, description: Address of the sight}
              opening_hours: *text
    examples:
      - goal: See the museums of Rome
        arguments: {city: Rome, kind: museums}
        output: {sights: [{id: P-3, name: Example Museum, address: 4 Example Hill, opening_hours: "10:00-18:00"}]}
      - goal: Sightseeing, things to see and do

  - name: buy_entry_tickets
    title: Buy entry tickets
    description: Buy admission tickets for a sight that was found.
    category: Things to do
    effect: write
    call_cost: heavy
    summary: "Entry tickets[, {date}][, {skip_the_line}]"
    trip: {kind: other, word: entry tickets, day: date, people: visitors}
    parameters:
      type: object
      additionalProperties: false
      required: [sight_id, date]
      properties:
        sight_id: {type: string, title: Sight, description: Sight, x-question: "Which sight? Link a search for sights to this step."}
        date: *date
        visitors: *people
        skip_the_line: {type: boolean, description: Skip the queue}
    output_schema: *booked
    examples:
      - {goal: Admission to P-3 on 4 September 2027, arguments: {sight_id: P-3, date: "2027-09-04"}, output: *confirmed}

  - name: search_events
    title: Search events
    description: Find concerts, theatre, opera, festivals and sports matches.
    category: Things to do
    effect: read
    call_cost: web
    summary: "[{kind}] in {city}[, {date}]"
    trip: {kind: outing, word: event, city: city, day: date}
    parameters:
      type: object
      additionalProperties: false
      required: [city]
      properties:
        city: *city
        date: *date
        kind: {type: string, enum: [concerts, theatre, opera, festivals, sport], default: concerts, description: Kind of event}
    output_schema:
      type: object
      properties:
        events:
          type: array
          items: {type: object, properties: {name: *text, venue: {type: string, description: Address of the venue}, starts_at: *moment, price: *money}}
    examples:
      - goal: Live music or a show in Rome
        arguments: {city: Rome, kind: concerts}
        output: {events: [{name: Summer Strings, venue: 2 Example Square, starts_at: "2027-09-04T20:30:00+02:00", price: {amount: 28, currency: EUR}}]}

  - name: find_outdoor_trips
    title: Find outdoor trips
    description: Find hiking trails, surfing, skiing and other outdoor sports in nature.
    category: Things to do
    effect: read
    call_cost: web
    summary: "[{activity}] near {city}[, {difficulty}]"
    trip: {kind: outing, word: outdoors, city: city}
    parameters:
      type: object
      additionalProperties: false
      required: [city]
      properties:
        city: *city
        activity: {type: string, enum: [hiking, cycling, kayaking, surfing, skiing, diving, climbing, golf], default: hiking, description: Activity}
        difficulty: {type: string, enum: [easy, moderate, hard], description: Difficulty}
        max_distance_km: {type: number, minimum: 1, maximum: 200, title: Within km, description: Farthest distance in km}
    output_schema: *places
    examples:
      - {goal: An easy hike in the mountains near Rome, arguments: {city: Rome, activity: hiking, difficulty: easy}, output: *place}

  - name: plan_route
    title: Plan a route
    description: Get directions between two addresses within a town.
    category: Getting around
    effect: read
    service: routes
    call_cost: web
    summary: "Route[ from {start}][ to {end}][, {mode}]"
    trip: {kind: other, word: directions}
    parameters:
      type: object
      additionalProperties: false
      required: [start, end]
      properties:
        start: {type: string, minLength: 1, title: From, description: Address where the route starts, x-question: "Where does the route start?"}
        end: {type: string, minLength: 1, title: To, description: Address where the route ends, x-question: "Where does the route end?"}
        mode: {type: string, enum: [walking, transit, cycling, driving], default: walking, description: Way of getting there}
        via: {type: array, items: *text, description: Stops on the way}
    output_schema:
      type: object
      properties:
        minutes: {type: integer}
        distance_km: {type: number}
        directions: {type: array, items: *text}
    examples:
      - {goal: How do I get from Termini to the Pantheon?, arguments: {start: Termini, end: the Pantheon}, output: {minutes: 28, distance_km: 2.1, directions: [Head west, Turn left]}}

  - name: find_place
    title: Look up a place
    description: Look up the address and coordinates of a named place.
    category: Getting around
    effect: read
    service: places
    call_cost: web
    summary: "Look up {query}"
    trip: {kind: other, word: address}
    parameters:
      type: object
      additionalProperties: false
      required: [query]
      properties:
        query: {type: string, minLength: 1, title: Place, description: Name of the place, x-question: "Which place?"}
    output_schema:
      type: object
      properties:
        places:
          type: array
          items: {type: object, properties: {name: *text, address: {type: string, description: Address of the place}, latitude: {type: number}, longitude: {type: number}}}
    examples:
      - goal: What is the address of the Pantheon?
        arguments: {query: Pantheon}
        output: {places: [{name: Pantheon, address: 1 Example Square, latitude: 41.9, longitude: 12.48}]}

  - name: book_airport_transfer
    title: Book an airport transfer
    description: Book a taxi or shuttle from the airport to an address.
    category: Getting around
    effect: write
    call_cost: heavy
    summary: "Airport transfer[ by {vehicle}][ to {address}]"
    trip: {kind: other, word: airport transfer, also: [airport taxi, airport cab, airport shuttle], people: travellers}
    parameters:
      type: object
      additionalProperties: false
      required: [arrival_airport, arrives_at, address]
      properties:
        arrival_airport: {type: string, title: Airport, description: Airport where the flight lands, x-question: "From which airport?"}
        arrives_at: {type: string, format: date-time, title: Landing time, description: When the flight lands, x-question: "When do you land?"}
        address: {type: string, description: Address of the place to stay, x-question: "To which address?"}
        travellers: *people
        vehicle: {type: string, enum: [shuttle, taxi, minivan], default: taxi, description: Vehicle, x-price-order: true}
    output_schema: *booked
    examples:
      - {goal: A pick-up at the airport, arguments: {arrival_airport: Rome Fiumicino, arrives_at: "2027-09-03T12:15:00+02:00", address: 1 Example Street}, output: *confirmed}

  - name: find_transit_pass
    title: Find a transit pass
    description: Find passes for the metro, tram and public transport, to get around town.
    category: Getting around
    effect: read
    call_cost: web
    summary: "Transit pass for {city}[, {days}-day]"
    implied_by: [a few days in a place]
    trip: {kind: period, word: transit pass, city: city, days: days}
    parameters:
      type: object
      additionalProperties: false
      required: [city]
      properties:
        city: *city
        days: {type: integer, minimum: 1, maximum: 30, description: Number of days}
    output_schema:
      type: object
      properties:
        passes: {type: array, items: {type: object, properties: {name: *text, price: *money}}}
    examples:
      - {goal: A metro card for 3 days in Rome, arguments: {city: Rome, days: 3}, output: {passes: [{name: 72 hours, price: {amount: 22, currency: EUR}}]}}

  - name: search_rental_cars
    title: Search rental cars
    description: Find a car to rent or hire, to drive on a road trip.
    category: Getting around
    effect: read
    call_cost: web
    summary: "[{size} ]rental car in {city}[, {start_date}][ – {end_date}]"
    trip: {kind: period, word: rental car, city: city, day: start_date, last_day: end_date}
    parameters:
      type: object
      additionalProperties: false
      required: [city, start_date, end_date]
      properties:
        city: *city
        start_date: *start
        end_date: *end
        size: {type: string, enum: [small, family, electric, van], description: Kind of car, x-price-order: true}
    output_schema:
      type: object
      properties:
        cars: {type: array, items: {type: object, properties: {id: {type: string, description: Rental car}, model: *text, price: *money}}}
    examples:
      - goal: Hire a car in Rome from 3 to 6 September 2027
        arguments: {city: Rome, start_date: "2027-09-03", end_date: "2027-09-06"}
        output: {cars: [{id: V-2, model: Small hatchback, price: {amount: 140, currency: EUR}}]}

  - name: book_rental_car
    title: Book a rental car
    description: Reserve the rental car that was found.
    category: Getting around
    effect: write
    call_cost: heavy
    summary: "Book the car[ for {traveller_name}][, {cover} cover]"
    follows: [search_rental_cars]
    trip: {kind: other, word: booking, name: traveller_name}
    parameters:
      type: object
      additionalProperties: false
      required: [car_id, traveller_name]
      properties:
        car_id: {type: string, title: Car, description: Rental car, x-question: "Which car? Link a search for rental cars to this step."}
        traveller_name: *name
        cover: {type: string, enum: [basic, full], description: Insurance cover, x-price-order: true}
    output_schema: *booked
    examples:
      - {goal: Reserve car V-2 for Ada Example, arguments: {car_id: V-2, traveller_name: Ada Example}, output: *confirmed}

  - name: get_weather
    title: Check the weather
    description: Get the weather forecast, with rain and temperature for each day.
    category: Before you go
    effect: read
    service: weather
    call_cost: web
    summary: "Weather in {city}[, {start_date}][ – {end_date}]"
    implied_by: [a few days in a place, a week away, a weekend trip]
    trip: {kind: period, word: forecast, city: city, day: start_date, last_day: end_date}
    parameters:
      type: object
      additionalProperties: false
      required: [city]
      properties:
        city: *city
        start_date: *start
        end_date: *end
    output_schema:
      type: object
      properties:
        weather: {type: string, description: The weather in a few words}
        days:
          type: array
          items: {type: object, properties: {date: {type: string, format: date}, weather: *text, high_c: {type: number}, low_c: {type: number}, rain_mm: {type: number}}}
    examples:
      - goal: Will it rain in Rome on 3 September 2027?
        arguments: {city: Rome, start_date: "2027-09-03"}
        output: {weather: warm and dry, days: [{date: "2027-09-03", high_c: 28, low_c: 18, rain_mm: 0}]}

  - name: make_packing_list
    title: Make a packing list
    description: List the clothes and things to pack in a suitcase.
    category: Before you go
    effect: read
    summary: "Packing list for {city}[, {luggage}]"
    trip: {kind: period, word: packing list, city: city, days: days}
    parameters:
      type: object
      additionalProperties: false
      required: [city]
      properties:
        city: *city
        days: {type: integer, minimum: 1, maximum: 60, description: Number of days}
        weather: {type: string, description: The weather in a few words}
        luggage: {type: string, enum: [hand_luggage, suitcase, backpack], description: What you carry}
    output_schema: {type: object, properties: {items: {type: array, items: *text}}}
    examples:
      - {goal: What should I bring to Rome?, arguments: {city: Rome}, output: {items: [passport, sun hat, walking shoes]}}

  - name: check_entry_rules
    title: Check entry rules
    description: Check whether a visa or passport is needed to enter a country.
    category: Before you go
    effect: read
    call_cost: web
    summary: "Entry rules for {destination}[, {nationality} passport]"
    trip: {kind: other, word: visa check, city: destination}
    parameters:
      type: object
      additionalProperties: false
      required: [destination, nationality]
      properties:
        destination: {type: string, minLength: 1, description: Country or city to travel to, x-question: "Where do you want to go?"}
        nationality: {type: string, minLength: 1, description: Nationality of the person, x-question: "Which passport do you travel on?"}
    output_schema: {type: object, properties: {visa_needed: {type: boolean}, advice: *text}}
    examples:
      - {goal: Does a Canadian need a visa for Italy?, arguments: {destination: Italy, nationality: Canadian}, output: {visa_needed: false, advice: Check with the embassy before you book.}}

  - name: list_public_holidays
    title: List public holidays
    description: List the public holidays, when shops and offices are closed.
    category: Before you go
    effect: read
    service: holidays
    call_cost: web
    summary: "Public holidays in {place}[, {start_date}][ – {end_date}]"
    trip: {kind: period, word: public holidays, city: place, day: start_date, last_day: end_date}
    parameters:
      type: object
      additionalProperties: false
      required: [place]
      properties:
        place: {type: string, minLength: 1, description: Country or city, x-question: "In which country?"}
        start_date: *start
        end_date: *end
    output_schema:
      type: object
      properties:
        holidays: {type: array, items: {type: object, properties: {date: {type: string, format: date}, name: *text}}}
    examples:
      - {goal: Bank holidays in Italy, arguments: {place: Italy}, output: {holidays: [{date: "2027-08-15", name: Ferragosto}]}}

  - name: convert_currency
    title: Convert currency
    description: Convert an amount of money between currencies at the exchange rate.
    category: Money and notes
    effect: read
    service: rates
    call_cost: web
    summary: "Convert {amount} {from_currency} to {to_currency}"
    trip: {kind: other, word: currency exchange}
    parameters:
      type: object
      additionalProperties: false
      required: [amount, from_currency, to_currency]
      properties:
        amount: {type: number, minimum: 0, description: Amount of money, x-question: "How much money?"}
        from_currency: {<<: *currency, title: From, description: Currency to convert from, x-question: "From which currency?"}
        to_currency: {<<: *currency, title: To, description: Currency to convert to, x-question: "To which currency?"}
    output_schema: {type: object, properties: {amount: {type: number}, rate: {type: number}}}
    examples:
      - {goal: How much is 200 USD in euros?, arguments: {amount: 200, from_currency: USD, to_currency: EUR}, output: {amount: 184, rate: 0.92}}

  - name: add_calendar_event
    title: Add to the calendar
    description: Put an appointment or a reminder into the calendar.
    category: Money and notes
    effect: write
    summary: "Calendar entry[: {title}][, {date}][ at {time}]"
    trip: {kind: other, word: reminder}
    parameters:
      type: object
      additionalProperties: false
      required: [title, date]
      properties:
        title: {type: string, minLength: 1, description: What the entry says, x-question: "What should the entry say?"}
        date: *date
        time: *clock
        reminders:
          type: array
          description: Alerts before the entry
          items:
            type: object
            additionalProperties: false
            required: [minutes_before]
            properties:
              minutes_before: {type: integer, minimum: 0, description: Minutes before, x-question: "How many minutes before?"}
              channel: {type: string, enum: [notification, email]}
    output_schema: {type: object, properties: {event_id: *text}}
    examples:
      - {goal: Remind me to check in on 2 September 2027, arguments: {title: check in, date: "2027-09-02"}, output: {event_id: E-1}}

  - name: write_note
    title: Write a note
    description: Keep a free-text note in the plan.
    category: Money and notes
    effect: read
    service: note
    summary: "Note[: {text}]"
    trip: {kind: other, word: note}
    parameters:
      type: object
      additionalProperties: false
      required: [text]
      properties:
        text: {type: string, minLength: 1, maxLength: 2000, description: What to note down, x-question: "What should the note say?"}
        date: *date
    output_schema: {type: object, properties: {text: *text}}
    examples:
      - {goal: Note down that the key is under the mat, arguments: {text: the key is under the mat}, output: {text: the key is under the mat}}

  - name: record_booking
    title: Record an outside booking
    description: Keep a record of something that is already paid for elsewhere.
    category: Money and notes
    effect: read
    service: note
    summary: "Booked[: {what}][, {date}][ – {end_date}]"
    parameters:
      type: object
      additionalProperties: false
      required: [what, date]
      properties:
        what: {type: string, minLength: 1, maxLength: 200, description: What is paid for, x-question: "What did you book?"}
        kind: {type: string, enum: [activity, meal, stay, journey], description: Kind of thing}
        date: *date
        end_date: *end
        city: *city
        origin: *origin
        destination: *destination
        confirmation: {type: string, description: Its reference number}
    output_schema: {type: object, properties: {what: *text}}
    examples:
      - {goal: I have already paid for the ferry, arguments: {what: Ferry, date: "2027-09-03"}, output: {what: Ferry}}
