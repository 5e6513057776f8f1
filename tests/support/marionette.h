/* A small rig whose every pixel is known, as the text of its file.
 *
 * It is 48 px tall. Its red body fills the default box, and a green flag of 20 by 8 px sticks out
 * 12 px in front of that, from x = 24 to 44 at y = -40. In "wave" the flag is 30 px lower for the
 * second half of each second, and then fires "flap". "bow" takes half a second, and does not loop.
 */
#ifndef LDG_MARIONETTE_H
#define LDG_MARIONETTE_H

#define MARIONETTE                                                                                 \
    "{\"ledgework_rig\": 1, \"height\": 48, \"nodes\": {\"spine\": {\"length\": 10},"              \
    "\"body\": {\"frame\": {\"outline\": [[-12, -48], [12, -48], [12, 0], [-12, 0]],"              \
    "  \"color\": \"#ff0000\"}},"                                                                  \
    "\"flag\": {\"y\": -40, \"frame\": {\"outline\": [[24, -4], [44, -4], [44, 4], [24, 4]],"      \
    "  \"color\": \"#00ff00\"}}},"                                                                 \
    "\"clips\": {\"idle\": {\"duration\": 1},"                                                     \
    "\"wave\": {\"duration\": 1,"                                                                  \
    "  \"curves\": {\"flag\": {\"y\": [[0, -40, \"hold\"], [0.5, -10, \"hold\"]]}},"               \
    "  \"events\": [{\"time\": 0.5, \"name\": \"flap\", \"payload\": \"low\"}]},"                  \
    "\"bow\": {\"duration\": 0.5, \"loops\": false}}}"

#endif
