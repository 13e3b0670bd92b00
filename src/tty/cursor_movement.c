#include "tty/cursor_movement.h"

// Beyond these distances, a control sequence is no longer than the single bytes.
constexpr int MAX_LINE_FEEDS = 2;
constexpr int MAX_BACKSPACES = 3;

// `number` must be below 10000.
static char *write_number(char *output, unsigned number)
{
    if (number >= 10) {
        if (number >= 1000)
            *output++ = (char)('0' + number / 1000);
        if (number >= 100)
            *output++ = (char)('0' + number / 100 % 10);
        *output++ = (char)('0' + number / 10 % 10);
    }
    *output++ = (char)('0' + number % 10);
    return output;
}

// Writes CSI `parameter` `final_byte`. A parameter of 1 is the default, and is omitted.
static char *write_sequence(char *output, int parameter, char final_byte)
{
    *output++ = '\033';
    *output++ = '[';
    if (parameter != 1)
        output = write_number(output, (unsigned)parameter);
    *output++ = final_byte;
    return output;
}

// Uses BS, CUF (CSI n C), CUB (CSI n D) or CHA (CSI column G).
static char *write_horizontal_movement(char *output, int origin_column, int target_column)
{
    const int distance = target_column - origin_column;
    if (origin_column == UNKNOWN_COORDINATE || -distance > target_column)
        return write_sequence(output, target_column, 'G');
    if (distance > 0)
        return write_sequence(output, distance, 'C');
    if (-distance > MAX_BACKSPACES)
        return write_sequence(output, -distance, 'D');
    for (int i = 0; i < -distance; i++)
        *output++ = '\b';
    return output;
}

char *write_cursor_movement(char *output, struct cursor_position origin,
                            struct cursor_position target)
{
    if (origin.row != UNKNOWN_COORDINATE && target.row >= origin.row &&
        target.row <= origin.row + MAX_LINE_FEEDS) {
        for (int row = origin.row; row < target.row; row++)
            *output++ = '\n';
        return write_horizontal_movement(output, origin.column, target.column);
    }
    *output++ = '\033'; // CUP (CSI row ; column H)
    *output++ = '[';
    output = write_number(output, (unsigned)target.row);
    *output++ = ';';
    output = write_number(output, (unsigned)target.column);
    *output++ = 'H';
    return output;
}
