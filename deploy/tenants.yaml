# Each tenant's settings; docs/running.md lists them. A tenant that is not named has the defaults.
default:
  ask_me: Ask Me
