#include "support/prose.hpp"

#include <array>

namespace recto::test {
namespace {

constexpr std::array sentences{
    "The ferry left the harbour at seven, long before the market had opened.",
    "Nobody on board could remember a colder morning in the month of May.",
    "A young doctor was reading letters beside the door of the engine room.",
    "Her brother had gone ahead to find a house with a garden and a well.",
    "By noon the island was in sight, low and green under a heavy sky.",
    "Farmers stood along the quay, waiting for seed, paper and lamp oil.",
    "The school had twelve pupils that year, and only one of them could swim.",
    "Every evening the keeper climbed the tower to clean the great glass.",
    "When the wind turned north, the boats stayed at home for a whole week.",
    "Some people mended their nets, while others simply slept until dinner.",
    "There was a small library behind the church, with maps of the coast.",
    "Most of the books had been given by a judge who spent his summers there.",
    "During the autumn a new road was built from the mill to the bridge.",
    "Thirty men worked on it, and they finished just before the first snow.",
    "The baker kept a record of the weather for more than forty years.",
    "His daughter still has the notebooks, tied up with string in a box.",
    "Visitors often ask why the clock in the square is always slow.",
    "The answer depends very much on which of the neighbours you happen to meet.",
    "Apples grow well on the southern slope, where the soil is deep and dry.",
    "They are picked by hand and stored in straw through the winter.",
    "Twice a month the council meets in the room above the post office.",
    "Anyone may speak, though few people have the patience to stay to the end.",
    "Last spring they agreed to repair the roof and to paint the front door.",
    "The work should begin as soon as the timber arrives from the mainland.",
};

}  // namespace

std::string prose(int first, int count) {
  std::string text;
  for (int i = first; i < first + count; ++i) {
    text += sentences.at(size_t(i) % sentences.size());
    text += ' ';
  }
  return text;
}

TextStyle body(int width, double size, const std::string& font) {
  return {.font = font, .size = size, .width = width};
}

TextStyle justified(int width, double size) {
  TextStyle style = body(width, size);
  style.align = Align::justified;
  return style;
}

}  // namespace recto::test
