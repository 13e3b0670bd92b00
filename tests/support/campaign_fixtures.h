// Constants that the pack, catalog and roguelike tests share.
#pragma once

// Two levels in one file. The second has a starting inventory.
#define TWO_LEVEL_MAP_TEXT                                                                         \
    "title: One\nauthor: Ann\n#>X\n\n"                                                             \
    "// the second\ntitle: Two\nkit: repeater, 7 ammo, health 40\n#>.X\n"

constexpr int TEST_DAY_NUMBER = 20822; // 2027-01-04
