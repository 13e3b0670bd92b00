// Small maps with heights, for the tests of pathfinding, bots and the autopilot.
#pragma once

#define FEATURE_LEGEND                                                                             \
    "legend: l = lift\nlegend: ~ = lava\nlegend: p = jump-pad 1\nlegend: q = landing 1\n"          \
    "legend: t = teleporter 2\nlegend: k = gold-key\nlegend: g = gold-door\n"                      \
    "legend: w = scattergun\nlegend: r = rune\nlegend: e = guard west\n\n"

// A corridor of 12 tiles along y = 1. Both `row` and `floors` start at x = 1.
#define HEIGHT_CORRIDOR_MAP(row, floors)                                                           \
    FEATURE_LEGEND "##############\n#" row "#\n##############\nfloor-heights:\n.\n." floors "\n"
