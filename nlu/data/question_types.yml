# Invented, model-written. Questions as communities ask them, by answer type and form.
version: "3.1"
nlu:
  - intent: question
    metadata: {type: "DESC:manner", form: descriptive}
    examples: |
      - How do I reset my password?
      - how to install on windows
      - how can i get a refund
      - how does billing work
      - What's the best way to back up the database?
      - what is the procedure for renewing a permit
      - What are the steps to set up SSO?
      - What do I need to do to cancel?
      - what should I do if I lost my card
      - Any tips for getting an appointment?
      - any advice on house-training a puppy
      - Does anyone know how to export to PDF?
      - Can someone explain how to rotate the keys?
      - could you tell me how I change my address
      - anyone know how to turn off the alerts
      - I can't figure out how to add a user
      - I want to cancel my subscription
      - I need to move my licence to a new laptop
      - need help setting up the VPN
      - looking for a way to merge two accounts
      - trying to connect to a remote server
      - reset password
      - vpn setup
      - export to csv
      - delete account
      - enable dark mode
      - change email address
      - install on ubuntu
      - forgot my password
      - tell me how to reset the router
      - please guide me through the upgrade
      - What's the right way to handle retries?
  - intent: question
    metadata: {type: "DESC:reason", form: descriptive}
    examples: |
      - Why is my build so slow?
      - why was I charged twice
      - why does it keep logging me out
      - how come the total is different
      - What causes this error?
      - what's wrong with my config
      - what am I doing wrong
      - Any idea why the sync fails?
      - anyone know why the site is slow
      - what could be causing the noise
      - I can't log in
      - the app crashes on startup
      - my order hasn't arrived
      - payment failed
      - wifi keeps dropping
      - getting a 502 on the dashboard
      - I keep getting connection refused
      - upload stuck at 99%
      - no sound after the update
      - printer won't print
      - verification email never arrives
      - my dog keeps vomiting
      - ModuleNotFoundError: No module named 'yaml'
      - error: permission denied
      - the discount code isn't working
      - my card was declined
      - tomato leaves turning yellow
      - sync error
      - the container exits immediately
      - Hi, the installer fails with a timeout.
  - intent: question
    metadata: {type: "DESC:def", form: descriptive}
    examples: |
      - What is a webhook?
      - what's a seed phrase
      - what does idempotent mean
      - What does error 403 mean?
      - what does "pending review" mean
      - what are credits
      - Can someone explain what staking is?
      - meaning of provisional status
      - what exactly is a workspace
      - define cold storage
  - intent: question
    metadata: {type: "DESC:desc", form: descriptive}
    examples: |
      - What's the difference between Pro and Team?
      - difference between sync and backup
      - What happens if I miss the deadline?
      - what happens to my data when I cancel
      - What is your refund policy?
      - refund policy
      - what's new in version 3
      - tell me about the warranty
      - what do you think of the new plan
      - any update on my ticket?
      - Which is better, monthly or annual?
      - postgres vs mysql
      - what's the status of my order
      - what does the premium plan do
      - what are the rules on pets
      - what about on Windows?
  - intent: question
    metadata: {type: "DESC:desc", form: yes_no}
    examples: |
      - Is there a free trial?
      - is it safe to delete the cache
      - Can I pay by card?
      - can i use it offline
      - Does it support Postgres?
      - does this work on mac
      - Do you ship to Norway?
      - do I need a visa
      - Are dogs allowed?
      - are you open on sundays
      - Will I lose my data?
      - Should I upgrade now?
      - Has anyone tried the new firmware?
      - Did the release go out?
      - Was the exam moved?
      - Would a smaller size fit?
      - is the server down
      - Is there a way to undo a delete?
      - Is it possible to run two at once?
      - Does anyone know if the pool is open?
      - anyone know whether it runs on ARM
      - wondering if there's a student discount
      - anyone else getting timeouts?
      - it works offline, right?
      - so I don't need a licence?
      - cash on delivery available?
      - Hi all, can we bring guests?
      - If I cancel today, do I keep access?
      - When I switch plans, do I lose my files?
      - Can I choose where my data is stored?
      - Is it normal that the fan spins when idle?
      - Do I get an email when it ships?
      - Can admins see who viewed a file?
      - isn't that deprecated?
  - intent: question
    metadata: {type: "NUM:money", form: factoid}
    examples: |
      - How much does it cost?
      - how much is the pro plan
      - What's the price of a day ticket?
      - what is the fee for late payment
      - how much do you charge for delivery
      - what does a replacement card cost
      - price of queen size
      - shipping cost to canada
      - pricing
      - parking permit cost
      - Anyone know how much the visa is?
      - what's the minimum deposit
      - how big is the fine
      - What's the meal allowance?
  - intent: question
    metadata: {type: "NUM:date", form: factoid}
    examples: |
      - When is the deadline?
      - when does the shop open
      - What time does the call start?
      - what day is bin collection
      - when will my order arrive
      - when's the next release
      - What are your opening hours?
      - opening hours
      - exam dates
      - what's the deadline for enrolment
      - Does anyone know when registration opens?
      - can you tell me when payday is
      - any ETA on the fix?
      - release date for v3
      - by when do I have to pay
      - until when is the offer valid
  - intent: question
    metadata: {type: "NUM:period", form: factoid}
    examples: |
      - How long does shipping take?
      - how long is the trial
      - how long until I get my refund
      - how long are logs kept
      - How soon can I reapply?
      - how early should I book
      - what's the notice period
      - warranty period
      - delivery time
      - anyone know how long verification takes
      - how old do you have to be to join
      - What's the waiting time for a permit?
  - intent: question
    metadata: {type: "NUM:count", form: factoid}
    examples: |
      - How many users can I add?
      - how many days off do we get
      - how many devices per account
      - What's the maximum number of projects?
      - max number of retries
      - how much RAM do I need
      - how much should a puppy eat
      - what's the limit on team members
  - intent: question
    metadata: {type: "NUM:other", form: factoid}
    examples: |
      - How often should I change the chain?
      - how often do backups run
      - what's the API rate limit
      - what score do I need to pass
      - what tyre pressure should I use
      - which version do I need
      - What's the latest version?
      - what is the default timeout
  - intent: question
    metadata: {type: "NUM:code", form: factoid}
    examples: |
      - What's the support phone number?
      - customer care number
      - which port does it use
      - what's the default port
      - what is the postcode of the office
      - what's the door code
      - what number do I call in an emergency
  - intent: question
    metadata: {type: "NUM:volsize", form: factoid}
    examples: |
      - What's the maximum file size?
      - how big can an upload be
      - what size frame do I need
      - how large is the download
      - max attachment size
  - intent: question
    metadata: {type: "NUM:perc", form: factoid}
    examples: |
      - What's the interest rate?
      - what percentage do you take
      - what is the VAT rate
      - how many percent is the discount
  - intent: question
    metadata: {type: "NUM:temp", form: factoid}
    examples: |
      - What temperature should the tank be?
      - how hot should the oven be
  - intent: question
    metadata: {type: "NUM:dist", form: factoid}
    examples: |
      - How far is the campus from the station?
      - how tall is the mattress
      - what's the range on one charge
  - intent: question
    metadata: {type: "NUM:weight", form: factoid}
    examples: |
      - What's the baggage weight limit?
      - how heavy is the frame
  - intent: question
    metadata: {type: "LOC:other", form: factoid}
    examples: |
      - Where can I find my invoice?
      - where are the logs stored
      - where do I download it
      - where's the config file
      - Where is the meetup?
      - where to buy tickets
      - what's the office address
      - which room is the lecture in
      - What's the link to the docs?
      - link to the syllabus please
      - log file location
      - Does anyone know where I can park?
      - can someone tell me where the settings are
      - which folder does it install to
      - what's the URL of the dashboard
      - which channel should I post bugs in
  - intent: question
    metadata: {type: "HUM:ind", form: factoid}
    examples: |
      - Who do I contact about payroll?
      - who approves expenses
      - who's in charge of the website
      - Who maintains this package?
      - anyone know who the course tutor is
      - whom should I ask for access
      - which person handles refunds
      - can anyone recommend a good dentist
  - intent: question
    metadata: {type: "HUM:gr", form: factoid}
    examples: |
      - Which team owns the billing service?
      - which bank is best for students
      - what courier do you use
      - which department handles permits
      - which provider has the best coverage
  - intent: question
    metadata: {type: "ENTY:product", form: factoid}
    examples: |
      - Which laptop should I buy?
      - what app do you use for notes
      - which plan do I need
      - what tool can open these files
      - Which library is best for charts?
      - recommend a good router
      - which browser works best
  - intent: question
    metadata: {type: "ENTY:other", form: factoid}
    examples: |
      - What's the wifi password?
      - what is the default username
      - which file do I edit
      - what format should the date be in
      - which licence is it under
      - what permission does the bot need
      - which setting controls the timeout
  - intent: question
    metadata: {type: "ENTY:techmeth", form: factoid}
    examples: |
      - What's the command to restart it?
      - which algorithm does it use
      - what's the shortcut for search
      - which function parses dates
  - intent: question
    metadata: {type: "ABBR:exp", form: factoid}
    examples: |
      - What does CDC stand for?
      - what is SSO short for
      - what does ETA mean
  - intent: question
    metadata: {type: "ENTY:other", form: list}
    examples: |
      - Which databases are supported?
      - what payment methods do you accept
      - What documents do I need?
      - which file types can I upload
      - what are the system requirements
      - list the supported platforms
      - supported databases
      - what features are in the free plan
      - what sizes are available
      - What should I bring to the appointment?
      - what are the options for delivery
      - which browsers do you support
      - what permissions are required
      - give me a list of the commands
      - what are the prerequisites
      - which plans include support
      - what integrations are there
      - what items are banned
      - which versions are affected
      - visa extension documents
      - Does anyone know which cards are accepted?
      - name all the modules
      - what courses are offered in spring
      - what tools do you recommend
  - intent: question
    metadata: {type: "LOC:country", form: list}
    examples: |
      - Which countries do you ship to?
      - what countries are covered by roaming
      - list of supported countries
  - intent: question
    metadata: {type: "LOC:city", form: list}
    examples: |
      - Which cities do you deliver to?
      - in what cities do you have offices
  - intent: question
    metadata: {type: "ENTY:lang", form: list}
    examples: |
      - What languages are supported?
      - which languages is the app available in
  - intent: question
    metadata: {type: "ENTY:food", form: list}
    examples: |
      - What foods are toxic to dogs?
      - which vegetables grow in shade
  - intent: question
    metadata: {type: "HUM:ind", form: list}
    examples: |
      - Who are the moderators?
      - who are the speakers this year
      - who are the maintainers of the project
