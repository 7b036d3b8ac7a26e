# Invented apps whose tools overlap within each category. Written, with the cases, by a language model.
shared:
  - &sort {type: string, enum: [relevance, price, rating], description: Order of the results}
  - &item {type: string, description: The product to look for}
  - &dish {type: string, description: The food to order}
  - &diet {type: string, enum: [vegetarian, vegan, halal, kosher, gluten-free], description: Dietary need}
  - &to {type: string, description: Where to go}
  - &from {type: string, description: City the trip starts from}
  - &date {type: string, format: date, description: Day of travel}
  - &people {type: integer, minimum: 1, description: Number of passengers}
  - &access {type: boolean, description: Wheelchair accessible}
  - &city {type: string, description: City}
  - &language {type: string, enum: [English, German, Spanish, French], description: Language}
  - &quality {type: string, enum: [low, standard, high], description: Streaming quality, which decides the data use}
tools:
  - {name: bargain_search, app: Pennywise, category: Shopping, effect: read, description: Shop for products to buy at discount prices.,
     parameters: {type: object, required: [item], properties: {item: *item, sort: *sort, free_shipping: {type: boolean, description: Only with free shipping}}}}
  - {name: boutique_search, app: Maison, category: Shopping, effect: read, description: Shop for products to buy from premium brands.,
     parameters: {type: object, required: [item], properties: {item: *item, sort: *sort, gift_wrap: {type: boolean, description: Wrap it as a present}}}}
  - {name: order_wine, app: Cellar, category: Drinks, effect: write, description: "Order wine, beer or spirits for delivery.",
     parameters: {type: object, required: [drink], properties: {drink: {type: string, description: The drink to order}}}}
  - {name: order_meal, app: Dashdish, category: Meals, effect: write, description: Order food from restaurants for delivery by bicycle courier.,
     parameters: {type: object, required: [dish], properties: {dish: *dish, diet: *diet, sort: *sort}}}
  - {name: order_meal_van, app: Foodvan, category: Meals, effect: write, description: Order food from restaurants for delivery by van.,
     parameters: {type: object, required: [dish], properties: {dish: *dish, diet: *diet, sort: *sort}}}
  - {name: find_table, app: Tablehop, category: Dining, effect: read, description: Find a restaurant with a free table to eat out.,
     parameters: {type: object, required: [city], properties: {city: *city, diet: *diet, wheelchair: *access, seating: {type: string, enum: [indoor, outdoor], description: Where to sit}, party_size: {type: integer, description: Number of people}}}}
  - {name: hail_cab, app: Cabby, category: Rides, effect: write, description: Get a ride across town in a taxi.,
     parameters: {type: object, required: [destination], properties: {destination: *to, wheelchair: *access, child_seat: {type: boolean, description: With a seat for a child}}}}
  - {name: share_ride, app: Poolr, category: Rides, effect: write, description: Get a cheap ride across town in a shared car.,
     parameters: {type: object, required: [destination], properties: {destination: *to, passengers: *people}}}
  - {name: unlock_scooter, app: Zipp, category: Scooters, effect: write, description: Rent an electric scooter nearby.,
     parameters: {type: object, properties: {helmet: {type: boolean, description: With a helmet}}}}
  - {name: find_flights, app: Skyway, category: Travel, effect: read, description: Travel between two cities by plane. Finds flights.,
     parameters: {type: object, required: [origin, destination, date], properties: {origin: *from, destination: *to, date: *date, passengers: *people, sort: *sort, seat: {type: string, enum: [window, aisle], description: Seat}}}}
  - {name: find_trains, app: Railo, category: Travel, effect: read, description: Travel between two cities by train. Finds rail tickets.,
     parameters: {type: object, required: [origin, destination, date], properties: {origin: *from, destination: *to, date: *date, passengers: *people, sort: *sort, step_free: {type: boolean, description: Boarding without stairs}}}}
  - {name: find_hostel, app: Bunk, category: Lodging, effect: read, description: Find a low-cost place to stay for the night.,
     parameters: {type: object, required: [city], properties: {city: *city, sort: *sort, accessible: *access}}}
  - {name: find_resort, app: Grandeur, category: Lodging, effect: read, description: Find a luxury place to stay for the night.,
     parameters: {type: object, required: [city], properties: {city: *city, sort: *sort, accessible: *access, pets: {type: boolean, description: Allows a dog or a cat}}}}
  - {name: watch_film, app: Reelz, category: Video, effect: read, description: Watch a film or a series.,
     parameters: {type: object, required: [topic], properties: {topic: {type: string, description: What it is about}, language: *language, quality: *quality}}}
  - {name: watch_cartoon, app: Tots, category: Video, effect: read, description: Watch a film or a series made for children.,
     parameters: {type: object, required: [topic], properties: {topic: {type: string, description: What it is about}, language: *language, quality: *quality}}}
  - {name: read_news, app: Gazette, category: News, effect: read, description: Get the news as articles on a screen.,
     parameters: {type: object, required: [topic], properties: {topic: {type: string, description: Subject of the news}, language: *language}}}
  - {name: hear_news, app: Briefcast, category: News, effect: read, description: Get the news as spoken audio.,
     parameters: {type: object, required: [topic], properties: {topic: {type: string, description: Subject of the news}, language: *language}}}
  - {name: outdoor_workout, app: Trailfit, category: Fitness, effect: read, description: Suggest a workout to do outdoors.,
     parameters: {type: object, properties: {level: {type: string, enum: [beginner, advanced], description: Fitness level}, minutes: {type: integer, description: Length in minutes}}}}
  - {name: home_workout, app: Matfit, category: Fitness, effect: read, description: Suggest a workout to do indoors.,
     parameters: {type: object, properties: {level: {type: string, enum: [beginner, advanced], description: Fitness level}, minutes: {type: integer, description: Length in minutes}}}}
  - {name: buy_shares, app: Tradr, category: Investing, effect: write, description: Buy shares of a company on the stock market.,
     parameters: {type: object, required: [company], properties: {company: {type: string, description: The company}}}}
  - {name: fly_drone, app: Hover, category: Drones, effect: write, description: Launch the camera drone to take aerial photos.,
     parameters: {type: object, properties: {altitude: {type: integer, description: Height in metres}}}}
