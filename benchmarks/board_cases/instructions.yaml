# Model-labelled. Each instruction is given to its catalog's plan, and lists all that should change:
# "step/argument" with its new value (a list of any that will do; null if cleared), "step" with null if it is removed,
# and "+" with the tools that may be added.
travel:
  goal: Three days in Lisbon for two from 12 May 2027, flying from Berlin
  steps:
    flight: [search_flights, {origin: Berlin, destination: Lisbon, date: "2027-05-12", travellers: 2, cabin: premium_economy}]
    hotel: [search_stays, {city: Lisbon, check_in: "2027-05-12", check_out: "2027-05-14", guests: 2, kind: hotel, budget: luxury}]
    tour: [search_tours, {city: Lisbon, date: "2027-05-13", theme: food}]
    dinner: [search_restaurants, {city: Lisbon, meal: dinner, cuisine: seafood}]
  instructions:
    - [Stay two more nights, {hotel/check_out: ["2027-05-16"]}]
    - [Do the tour a day later, {tour/date: ["2027-05-14"]}]
    - [Find a cheaper hotel, {hotel/budget: [mid-range, budget]}]
    - [Make the flight cheaper, {flight/cabin: [economy]}]
    - [Drop the dinner, {dinner: null}]
    - [We don't need the tour any more, {tour: null}]
    - [Fly from Düsseldorf instead, {flight/origin: [Düsseldorf]}]
    - [Leave from Київ rather than Berlin, {flight/origin: [Київ]}]
    - [Have dinner in Setúbal, {dinner/city: [Setúbal]}]
    - [One more person is coming, {flight/travellers: [3], hotel/guests: [3]}]
    - [Make it a wine tour, {tour/theme: [wine]}]
    - [We'd prefer an apartment, {hotel/kind: [apartment]}]
    - [Nonstop flights only, {flight/nonstop: [true]}]
    - [Add the weather forecast, {+: [get_weather]}]
    - [Change the restaurant to Japanese and remove the tour, {dinner/cuisine: [Japanese], tour: null}]
taskbench_dailylife:
  goal: Fly to Oslo, book a hotel, order food, play music and set an alarm
  steps:
    flight: [book_flight, {date: "2027-02-03", from: Rome, to: Oslo}]
    hotel: [book_hotel, {date: "2027-02-03", name: Grand Hotel}]
    food: [order_food_delivery, {food: pizza, location: Main Street 4, platform: Uber Eats}]
    music: [play_music_by_title, {title: Yesterday}]
    alarm: [set_alarm, {time: "07:00"}]
  instructions:
    - [Fly to Tromsø instead, {flight/to: [Tromsø]}]
    - [Move the flight two days later, {flight/date: ["2027-02-05"]}]
    - [Book the hotel for 4 February 2027, {hotel/date: ["2027-02-04"]}]
    - [Change the hotel to Hôtel Bristol, {hotel/name: [Hôtel Bristol]}]
    - [Order sushi instead of pizza, {food/food: [sushi]}]
    - [Use Deliveroo for the food, {food/platform: [Deliveroo]}]
    - [Play "上を向いて歩こう" instead, {music/title: [上を向いて歩こう]}]
    - [Set the alarm for 6:15, {alarm/time: ["06:15", "6:15"]}]
    - [Make the alarm one hour earlier, {alarm/time: ["06:00"]}]
    - [Cancel the food order, {food: null}]
    - [No music, {music: null}]
    - [Also order a taxi, {+: [order_taxi]}]
    - [Move everything one week later, {flight/date: ["2027-02-10"], hotel/date: ["2027-02-10"]}]
nestful:
  goal: Find a restaurant, work out the tip and a loan, translate a greeting and make a password
  steps:
    restaurant: [Restaurants_FindRestaurants, {cuisine: Thai, city: Austin, price_range: expensive}]
    tip: [calculate_tip, {bill_total: 80, tip_percentage: 15}]
    loan: [calculate_loan_payment, {principal: 20000, interest_rate: 5, loan_term: 48}]
    greeting: [translate_text, {text: Good morning, source_language: English, target_language: French}]
    password: [generate_password, {length: 12, include_numbers: true}]
  instructions:
    - [Find somewhere cheaper to eat, {restaurant/price_range: [moderate, inexpensive]}]
    - [Look for the restaurant in San José, {restaurant/city: [San José]}]
    - [Mexican food instead of Thai, {restaurant/cuisine: [Mexican]}]
    - [Tip 20 percent, {tip/tip_percentage: [20]}]
    - [The bill total is 95, {tip/bill_total: [95]}]
    - [Double the principal of the loan, {loan/principal: [40000]}]
    - [Lower the interest rate by 1, {loan/interest_rate: [4]}]
    - [Translate it into Português, {greeting/target_language: [Português]}]
    - [Translate "Доброе утро" instead, {greeting/text: [Доброе утро]}]
    - [Make the password 4 characters longer, {password/length: [16]}]
    - [No numbers in the password, {password/include_numbers: [false, null]}]
    - [Remove the loan, {loan: null}]
    - [Skip the translation, {greeting: null}]
    - [Add a random joke, {+: [get_random_joke]}]
