#include "base/unique_id.h"

#include <stdlib.h>
#include <sys/random.h>
#include <unistd.h>

uint64_t generate_unique_id(void)
{
    uint64_t id = 0;
    if (getentropy(&id, sizeof id) != 0)
        abort(); // getentropy() fails only for an invalid buffer or size
    return id | 1;
}
