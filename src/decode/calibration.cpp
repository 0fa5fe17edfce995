// Written by models/calibrate.cpp.
#include "decode/calibration.hpp"

// clang-format off
const recto::Calibration recto::built_in_calibration{
    .costs = {
        .spelling = 610,
        .word = -1200,
        .word_letter = -1760,
        .word_accent = -2700,
        .capital = -100,
        .case_change = 2100,
        .long_s = 700,
        .number = 400,
        .digit = -80,
        .code = 1700,
        .code_letter = 260,
        .code_accent = -200,
        .letter_by_digit = 100,
        .look_alike_in_hexadecimal = 3000,
        .space = 0,
        .stop_or_comma = -600,
        .mark = -300,
        .lone_mark = 1500,
        .symbol = -300,
        .lower_after_stop = 500,
        .capital_after_comma = 200,
    },
    .confidence = {-385, -538, -162, -254, -186, -238, 686, 221, 28},
};
// clang-format on
