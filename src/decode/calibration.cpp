// Written by models/calibrate.cpp.
#include "decode/calibration.hpp"

// clang-format off
const recto::Calibration recto::built_in_calibration{
    .costs = {
        .spelling = 550,
        .word = -800,
        .word_letter = -1400,
        .word_accent = -1500,
        .capital = 300,
        .case_change = 2100,
        .long_s = 1500,
        .number = 400,
        .digit = -80,
        .code = 1500,
        .code_letter = 580,
        .code_accent = -200,
        .letter_by_digit = 500,
        .space = -400,
        .stop_or_comma = -200,
        .mark = 500,
        .lone_mark = 1500,
        .symbol = -300,
        .lower_after_stop = 500,
        .capital_after_comma = 200,
    },
    .confidence = {-360, -594, -36, -229, -144, -260, 908, 155, -11},
};
// clang-format on
