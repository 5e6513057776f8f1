#include "setting_labels.h"

#include "messages.h"

#define IN(section) LDG_SECTION_##section

static const LdgSettingLabel labels[] = {
    {"level.name", IN(MAIN), N_("Name"), N_("The level’s name")},
    {"level.filter", IN(MAIN), N_("Filter"),
     N_("How pictures are scaled: nearest suits pixel art")},
    {"level.screen_width", IN(MAIN), N_("Screen width"), N_("The width of the game’s screen")},
    {"level.screen_height", IN(MAIN), N_("Screen height"), N_("The height of the game’s screen")},
    {"background.style", IN(BACKGROUND), N_("Fill"), N_("What lies behind every layer")},
    {"background.color", IN(BACKGROUND), N_("Colour"), N_("The background’s colour")},
    {"background.top_color", IN(BACKGROUND), N_("Top colour"),
     N_("The colour at the top and above")},
    {"background.bottom_color", IN(BACKGROUND), N_("Bottom colour"),
     N_("The colour at the bottom and below")},
    {"background.top", IN(BACKGROUND), N_("Top"), N_("The y at which the gradient starts")},
    {"background.bottom", IN(BACKGROUND), N_("Bottom"), N_("The y at which the gradient ends")},

    {"name", IN(MAIN), N_("Name"), N_("What lists, links and the game call it")},
    {"model", IN(MAIN), N_("Model"), N_("What it is a copy of")},
    {"decal.receiver", IN(MAIN), N_("Falls on"),
     N_("What has this receiver’s paint, or else the item that it is on and its like")},
    {"kind", IN(MAIN), N_("Kind"), N_("What sort of character it is")},
    {"position", IN(MAIN), N_("Position"), N_("Its x and y in the level. Y goes down")},
    {"object.size", IN(MAIN), N_("Size"), N_("Its width and height before it is rotated")},
    {"size", IN(MAIN), N_("Area"),
     N_("The width and height of the marker’s area, or 0 and 0 for a point")},
    {"scale", IN(MAIN), N_("Scale"), N_("Across and down. A negative one flips it")},
    {"rotation", IN(MAIN), N_("Rotation"), N_("Clockwise, about its position")},
    {"collision", IN(MAIN), N_("Collision"), N_("What it does to characters")},

    {"tint", IN(LOOK), N_("Tint"), N_("Multiplies its model’s colours")},
    {"opacity", IN(LOOK), N_("Opacity"), N_("From 0 for clear to 1")},
    {"blend", IN(LOOK), N_("Blend"), N_("Multiply darkens what it falls on, and Add lights it")},
    {"color", IN(LOOK), N_("Colour"),
     N_("Fills it, or multiplies its texture. It replaces any vertex colours")},
    {"texture", IN(LOOK), N_("Texture"),
     N_("A picture that repeats over it. Empty the field for none")},
    {"texture_size", IN(LOOK), N_("Texture size"), N_("The width and height of one repeat")},
    {"texture_offset", IN(LOOK), N_("Texture offset"), N_("How far the texture is shifted")},
    {"texture_rotation", IN(LOOK), N_("Texture angle"), N_("How far the texture is turned")},

    {"strip", IN(STRIP), N_("Picture"),
     N_("Follows the upward faces, like grass or snow. Empty the field for none")},
    {"strip_tint", IN(STRIP), N_("Strip tint"), N_("Multiplies the strip’s colours")},
    {"strip_height", IN(STRIP), N_("Height"), N_("How high the strip is")},
    {"strip_length", IN(STRIP), N_("Repeat"), N_("The length of one repeat of the picture")},
    {"strip_offset", IN(STRIP), N_("Offset"), N_("How far its middle lies outside the edge")},
    {"strip_max_slope", IN(STRIP), N_("Steepest face"), N_("Steeper faces have no strip")},

    {"patrol.enabled", IN(PATROL), N_("Patrols"), N_("Whether it walks a lap")},
    {"faces_left", IN(PATROL), N_("Faces left"), N_("Which way it looks while it has no lap")},
    {"hovers", IN(PATROL), N_("Hovers"),
     N_("While it has no lap, it stays where it was put and does not fall")},
    {"patrol.style", IN(PATROL), N_("Style"),
     N_("Tour all its ground, stand sentry, pace its ledge, or roam near its start")},
    {"patrol.radius", IN(PATROL), N_("Radius"), N_("How far from its start it roams")},
    {"patrol.route", IN(PATROL), N_("Route"),
     N_("Whether it goes round where it can, or comes back by the way that it went")},
    {"patrol.lap", IN(PATROL), N_("Lap"), N_("The length of lap to aim for")},
    {"patrol.jumps", IN(PATROL), N_("Jumping"),
     N_("How willing it is to jump: 0 is never, 0.5 is usual, and 1 is eager")},
    {"patrol.offset", IN(PATROL), N_("Head start"),
     N_("How far into its lap it is when the level starts")},
    {"patrol.gait", IN(PATROL), N_("Gait"), N_("Whether it walks or runs between its stops")},
    {"patrol.seed", IN(PATROL), N_("Seed"), N_("Another seed gives another lap")},

    {"movement.width", IN(MOVEMENT), N_("Width"), N_("The width of its body")},
    {"movement.height", IN(MOVEMENT), N_("Height"), N_("The height of its body")},
    {"movement.walk_speed", IN(MOVEMENT), N_("Walk speed"),
     N_("The pace of its patrol on the ground")},
    {"movement.run_speed", IN(MOVEMENT), N_("Run speed"),
     N_("Its top sideways speed, on the ground and in the air")},
    {"movement.jump_height", IN(MOVEMENT), N_("Highest jump"), N_("With 0 it cannot jump")},
    {"movement.min_jump_height", IN(MOVEMENT), N_("Lowest jump"),
     N_("A jump may have any height from this up")},
    {"movement.max_jump_distance", IN(MOVEMENT), N_("Longest jump"),
     N_("Sideways from take-off to landing. 0 is no limit")},
    {"movement.gravity", IN(MOVEMENT), N_("Gravity"), N_("How quickly it gains speed as it falls")},
    {"movement.max_fall_speed", IN(MOVEMENT), N_("Fall speed"), N_("The fastest that it falls")},
    {"movement.max_fall", IN(MOVEMENT), N_("Longest fall"),
     N_("From a flight’s top to its landing. Empty the field for no limit")},
    {"movement.step_height", IN(MOVEMENT), N_("Step height"),
     N_("The highest step that it walks up or down")},
    {"movement.max_slope", IN(MOVEMENT), N_("Steepest slope"),
     N_("The steepest face that it stands on")},
    {"movement.drop_through", IN(MOVEMENT), N_("Drops through"),
     N_("Whether it can drop down through one-way platforms")},
    {"movement.acceleration", IN(MOVEMENT), N_("Acceleration"),
     N_("How quickly it speeds up and brakes on the ground. 0 is at once")},
    {"movement.air_acceleration", IN(MOVEMENT), N_("Air control"),
     N_("How quickly it speeds up and brakes in the air. 0 is at once")},
    {"movement.fall_gravity", IN(MOVEMENT), N_("Fall gravity"),
     N_("Gravity on the way down. 0 is the same as on the way up")},
    {"movement.air_jumps", IN(MOVEMENT), N_("Air jumps"),
     N_("Further jumps in one flight. 1 is a double jump")},
    {"movement.wall_jump", IN(MOVEMENT), N_("Wall jumps"),
     N_("Whether it can jump off a wall, though never twice running off the same side")},
    {"movement.ledge_grab", IN(MOVEMENT), N_("Grabs ledges"),
     N_("Whether it catches a ledge that its head reaches, and pulls itself up")},
    {"movement.climb_speed", IN(MOVEMENT), N_("Climb speed"),
     N_("On ladders and ropes. With 0 it cannot climb")},
    {"movement.min_margin", IN(MOVEMENT), N_("Least margin"),
     N_("It takes only the jumps that still work if the take-off is this far off")},

    {"movement.jump_grace", IN(MOVEMENT), N_("Grace after a ledge"),
     N_("How long a player can still jump after running off an edge. Routes never rely on it")},
    {"movement.jump_buffer", IN(MOVEMENT), N_("Buffered jump"),
     N_("How long before landing a player’s jump counts. Routes never rely on it")},

    {"sight.range", IN(PATROL), N_("Range"), N_("How far it sees. With 0 it has no cone of sight")},
    {"sight.angle", IN(PATROL), N_("Angle"), N_("How wide its cone of sight is")},

    {"receives", IN(RECEIVERS), N_("Receiver"),
     N_("Whether all of it is this sort of ground, under any paint")},
    {"kind.prints", IN(RECEIVERS), N_("Most prints"),
     N_("How many footprints show at once behind each of its characters")},

    {"receiver.material", IN(MAIN), N_("Material"),
     N_("What a game picks sounds by. Empty the field for the receiver’s name")},
    {"receiver.color", IN(MAIN), N_("Overlay"),
     N_("The colour that marks its paint in the editor")},
    {"receiver.tint", IN(RECEIVERS), N_("Tint"), N_("Multiplies a print’s picture")},
    {"receiver.intensity", IN(RECEIVERS), N_("Intensity"),
     N_("The opacity of a new print. With 0 there are none")},
    {"receiver.size", IN(RECEIVERS), N_("Size"),
     N_("Of a print: along the surface, and down into it")},
    {"receiver.fade", IN(RECEIVERS), N_("Fade"), N_("How long a print lasts")},
    {"receiver.left", IN(RECEIVERS), N_("Left foot"),
     N_("Its print from the side, pointing right. Empty the field for a plain dent")},
    {"receiver.right", IN(RECEIVERS), N_("Right foot"),
     N_("Its print from the side, pointing right. Empty the field for a plain dent")},
    {"puff.count", IN(RECEIVERS), N_("Particles"),
     N_("How many a running or landing foot throws up. With 0 there is no puff")},
    {"puff.picture", IN(RECEIVERS), N_("Picture"),
     N_("Of a particle. Empty the field for a soft disc")},
    {"puff.color", IN(RECEIVERS), N_("Colour"), N_("Multiplies a particle’s picture")},
    {"puff.size", IN(RECEIVERS), N_("Size"), N_("Of a particle")},
    {"puff.time", IN(RECEIVERS), N_("Time"), N_("How long a puff lasts")},
    {"coat.texture", IN(RECEIVERS), N_("Texture"),
     N_("A picture that repeats over its paint in the game. Empty the field for none")},
    {"coat.color", IN(RECEIVERS), N_("Colour"),
     N_("Fills the coat, or multiplies its texture. A clear one is no coat")},
    {"coat.texture_size", IN(RECEIVERS), N_("Repeat"),
     N_("The width and height of one repeat, however the item is scaled")},
    {"coat.feather", IN(RECEIVERS), N_("Soft rim"), N_("The width over which the coat fades out")},
    {"coat.depth", IN(RECEIVERS), N_("Depth"),
     N_("Keeps the coat this near to faces that look up. With 0 it covers all the paint")},

    {"door", IN(DOOR), N_("Door name"),
     N_("A name makes it a door, which vanishes when a character gets to a key for that name")},

    {"sequence.play", IN(SEQUENCE), N_("Plays"), N_("What it does after its last step")},
    {"sequence.offset", IN(SEQUENCE), N_("Head start"),
     N_("How far into its steps it is when the level starts. A negative one makes it late")},
    {"sequence.pivot", IN(SEQUENCE), N_("Pivot"),
     N_("The x and y in the level that it turns and scales about")},
    {"sequence.axis", IN(SEQUENCE), N_("Scale axis"),
     N_("The direction in which the first number of a scale stretches it")},
    {"step.do", IN(SEQUENCE), N_("Action"), N_("What this step does")},
    {"step.to", IN(SEQUENCE), N_("To"),
     N_("Across and down from where it was placed, and not from the step before")},
    {"step.scale", IN(SEQUENCE), N_("Scale to"), N_("Across and down. 1 is as it was placed")},
    {"step.angle", IN(SEQUENCE), N_("Rotate to"),
     N_("Clockwise from how it was placed. 360 is a whole turn")},
    {"step.event", IN(SEQUENCE), N_("Event"), N_("The name that the game is told")},
    {"step.time", IN(SEQUENCE), N_("Time"), N_("How long this step takes")},
    {"step.easing", IN(SEQUENCE), N_("Easing"), N_("How its pace changes on the way")},
    {"step.together", IN(SEQUENCE), N_("Together"),
     N_("Whether it starts with the step before it, and not after that")},

    {"layer", IN(EDITING), N_("Layer"), N_("The layer that it is in")},
    {"locked", IN(EDITING), N_("Locked"), N_("Keeps it from being picked on the canvas")},
    {"hidden", IN(EDITING), N_("Hidden"), N_("Hides it in the editor. The game still gets it")},
};

static const char *const choice_labels[][2] = {
    {"none", N_("None")},         {"solid", N_("Solid")},
    {"one-way", N_("One-way")},   {"hazard", N_("Hazard")},
    {"ladder", N_("Ladder")},     {"smooth", N_("Smooth")},
    {"nearest", N_("Nearest")},   {"color", N_("Colour")},
    {"gradient", N_("Gradient")}, {"normal", N_("Normal")},
    {"multiply", N_("Multiply")}, {"add", N_("Add")},
    {"tour", N_("Tour")},         {"sentry", N_("Sentry")},
    {"pace", N_("Pace")},         {"roam", N_("Roam")},
    {"circuit", N_("Circuit")},   {"there-and-back", N_("There and back")},
    {"walk", N_("Walk")},         {"run", N_("Run")},
    {"loop", N_("In a loop")},    {"back-and-forth", N_("Back and forth")},
    {"once", N_("Once")},         {"move", N_("Move")},
    {"scale", N_("Scale")},       {"rotate", N_("Rotate")},
    {"wait", N_("Wait")},         {"event", N_("Event")},
    {"linear", N_("Steady")},     {"in", N_("Slow start")},
    {"out", N_("Slow end")},      {"in-out", N_("Slow start and end")},
};

const LdgSettingLabel *ldg_find_setting_label(const char *key)
{
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++)
        if (g_str_equal(labels[i].key, key))
            return &labels[i];
    return NULL;
}

static int compare_settings(const void *a, const void *b)
{
    const LdgSettingLabel *first = ldg_find_setting_label(((const LdgSetting *)a)->key);
    const LdgSettingLabel *second = ldg_find_setting_label(((const LdgSetting *)b)->key);
    return first && second ? (int)(first - second) : !first - !second;
}

void ldg_sort_settings(GArray *settings)
{
    g_array_sort(settings, compare_settings);
}

const char *ldg_find_choice_label(const char *choice)
{
    for (size_t i = 0; i < G_N_ELEMENTS(choice_labels); i++)
        if (g_str_equal(choice_labels[i][0], choice))
            return choice_labels[i][1];
    return NULL;
}
