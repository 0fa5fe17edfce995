// Written by models/calibrate.cpp.
#include "decode/calibration.hpp"

// clang-format off
const recto::Calibration recto::built_in_calibration{
    .costs = {
        .spelling = 550,
        .word = -1200,
        .word_letter = -1800,
        .word_accent = -2700,
        .capital = -100,
        .case_change = 1500,
        .long_s = 700,
        .number = 400,
        .digit = -400,
        .code = 1300,
        .code_letter = 260,
        .code_accent = -200,
        .letter_by_digit = 100,
        .look_alike_in_hexadecimal = 3000,
        .space = 400,
        .stop_or_comma = -1000,
        .mark = -300,
        .lone_mark = 1500,
        .symbol = -300,
        .lower_after_stop = 500,
        .capital_after_comma = 200,
    },
    .confidence = {32, -592, -110, -222, -397, -313, 432, 215, -560},
};
// clang-format on
