// Combines readings of one line, by several models or at several scales. Their columns must be on
// one scale, and their words still in printed order.
#pragma once

#include <functional>
#include <span>

#include "decode/reading.hpp"

namespace recto {

using Words = std::span<const ReadWord>;

// Calls `visit` from left to right with the words that each reading has between two gaps that all
// of them share. Some may have none there.
void for_each_span(std::vector<Words> readings,
                   const std::function<void(std::span<const Words>)>& visit);

// Lower for the reading of a span that is more likely to be right. In the units of ReadWord::cost.
int64_t span_cost(Words words, int prior_percent = 40);

// Whether every word is so sure that another model is not worth trying. False if there are none.
bool is_settled(const Reading& reading);

// Cuts the line where both have a gap, and takes the better reading of each span; `first` on a tie.
// Where the built-in model read nothing, as it does in most of another script, the other reading
// holds.
Reading merged(const Reading& first, const Reading& second, int built_in_language = -1);

// Whether the built-in model found a word of another script there.
bool has_unread_script(Words words);

// `first`, with the words of `second` in the place of those that are of another script.
Reading filled_in(const Reading& first, const Reading& second);

// Votes on each word and on each of its characters. Meant for three readings or more, the most
// trusted first. If they are `calibrated`, as the built-in model's are, a word's confidence also
// reflects how many agree.
Reading voted(std::span<const Reading> readings, bool calibrated = false);

}  // namespace recto
