#include "cli/trace.h"

void trace_tick(FILE *trace_file, const struct world *world, int slot, double time_seconds)
{
    const struct entity *player_entity = get_player_entity(world, slot);
    if (trace_file)
        fprintf(trace_file, "%.0f\t%.4f\t%.4f\t%.3f\t%d\t%.4f\n", time_seconds * 1000,
                player_entity->position.x, player_entity->position.y, player_entity->heading,
                player_entity->health, player_entity->z);
}
