# An invented makers' space. Every person, question, answer and address here is invented.
- question: How do I book the kiln?
  answer: Put your name on the kiln calendar at least two days ahead. Each member gets one shelf a firing.
  author: Ines (invented)
  date: 2026-03-02
  url: https://makers.example/faq#kiln
- question: What are the workshop's opening hours?
  answer: Weekdays from 9 am to 10 pm, and weekends from 10 am to 6 pm. Machines are switched off half an hour earlier.
  author: Priya (invented)
  date: 2026-01-12
  url: https://makers.example/faq#hours
- question: I lost my door card. How do I get a new one?
  answer: Tell the front desk, so that they can block the old card. A new one costs £5 and works straight away.
  author: Tomas (invented)
  date: 2026-02-09
  url: https://makers.example/faq#card
- question: How do I turn on the dust extractor?
  answer: Open the blast gate at your machine, then hold the green button by the fire door for two seconds.
  author: Walter (invented)
  date: 2026-04-20
  url: https://makers.example/faq#extractor
- question: Do I need an induction before using the table saw?
  answer: Yes. Inductions run every Tuesday at 7 pm and take an hour. Your card unlocks the saw afterwards.
  author: Walter (invented)
  date: 2026-01-27
  url: https://makers.example/faq#induction
- question: How much is the monthly membership?
  answer: It is £45 a month, or £28 for students. You can leave with a month's notice.
  author: Priya (invented)
  date: 2026-05-04
  url: https://makers.example/faq#fees
- question: Can I bring a guest?
  answer: One guest at a time, signed in at the desk. Guests may use hand tools, but no machines.
  author: Noor (invented)
  date: 2026-03-16
  url: https://makers.example/faq#guests
- question: Where can I store an unfinished project?
  answer: On the mezzanine racks, labelled with your name and the date. They are cleared after six weeks.
  author: Sam (invented)
  date: 2026-06-01
  url: https://makers.example/faq#storage
- question: Is there anywhere to park?
  answer: There are six spaces in the yard, and the street is free after 6 pm. Bicycles go in the covered rack.
  author: Tomas (invented)
  date: 2026-02-23
  url: https://makers.example/faq#parking
- question: What is the wifi password?
  answer: It changes every month, and is written on the board above the kettle.
  author: Noor (invented)
  date: 2026-04-06
  url: https://makers.example/faq#wifi
