// Selects the shortest ANSI sequence that moves the cursor.
#pragma once

constexpr int UNKNOWN_COORDINATE = -1;
constexpr int MAX_MOVEMENT_SIZE = 16;

// Both coordinates count from 1, and either can be UNKNOWN_COORDINATE.
struct cursor_position {
    int row, column;
};

// Writes the movement from `origin` to the known position `target`, and returns the end of the
// output. A line feed must not return the carriage, so the terminal needs OPOST off.
char *write_cursor_movement(char *output, struct cursor_position origin,
                            struct cursor_position target);
