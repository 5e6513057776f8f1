window_tests += {'quests/quests.sh': [
  'follows-a-key-through-its-door',
  'shows-a-solution',
  'shows-the-route-to-a-problem',
]}
