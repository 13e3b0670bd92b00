// Converts the saves of earlier releases to the current format.
#pragma once

#include "storage/storage.h"

// Converts and deletes each version 1 save. An unreadable save is left unchanged, and reported in
// `storage->error_message`.
void migrate_saves(struct storage *storage);
