// The functions that tell how a page lies, and give its parts as Leptonica's boxes and images.
#include <cmath>
#include <numbers>

#include "libtesseract/handle.hpp"

using namespace recto;
using namespace recto::libtesseract;

namespace {

struct Part {
  recto::Box box;
  int block;
  int paragraph;  // Within its block.
};

std::vector<Part> parts_of(const Result& result, int level, bool text_only, int padding) {
  std::vector<Part> parts;
  int block = -1;
  int paragraph = -1;
  for (size_t i = 0; result.node(i, level) != nullptr; i = result.next(i, level)) {
    if (text_only && result.node(i, TESS_WORD) == nullptr) break;
    if (result.begins(i, TESS_PARAGRAPH)) ++paragraph;
    if (result.begins(i, TESS_BLOCK)) {
      ++block;
      paragraph = 0;
    }
    parts.push_back({result.padded(Node(result.node(i, level)).box(), padding), block, paragraph});
  }
  return parts;
}

void store_numbers(int** target, const std::vector<Part>& parts, int Part::*field) {
  if (target == nullptr) return;
  std::vector<int> numbers(parts.size());
  std::ranges::transform(parts, numbers.begin(), field);
  *target = c_array<int>(numbers);
}

}  // namespace

int TessBaseAPIDetectOrientationScript(TessBaseAPI* api, int* degrees, float* confidence,
                                       const char** script, float* script_confidence) {
  return guarded(api, [&] {
    const Subject& page = api->subject();
    const Survey survey = api->models().surveyor().survey(
        page.source.image(), page.index, RECTO_SURVEY_ORIENTATION, api->read_options());
    if (!cli::knows_rotation(survey)) return false;
    api->script = survey.script().empty() ? "Unknown" : survey.script();
    store(degrees, (360 - survey.rotation()) % 360);
    store(confidence, survey.rotation_confidence());
    store(script, api->script.c_str());
    store(script_confidence, survey.script_confidence());
    return true;
  });
}

// The first baseline, where y grows upwards from the bottom of the page.
int TessBaseAPIGetTextDirection(TessBaseAPI* api, int* offset, float* slope) {
  return guarded(api, [&] {
    const Node page = api->result()->page.root();
    if (page.lines().empty()) return false;
    const auto [start, end] = page.lines()[0].baseline();
    const double rise = double(start.y - end.y) / (end.x != start.x ? end.x - start.x : 1);
    store(offset, std::lround(page.box().bottom - start.y - rise * start.x));
    store(slope, rise);
    return true;
  });
}

float TessBaseAPIGetGradient(TessBaseAPI* api) {
  return guarded(
      api, [&] { return float(-std::tan(api->result()->page.skew() * std::numbers::pi / 180)); });
}

void TessBaseGetBlockTextOrientations(TessBaseAPI* api, int** turns, bool** is_vertical) {
  store(turns, nullptr);
  store(is_vertical, nullptr);
  guarded(api, [&] {
    std::vector<int> all_turns;
    std::vector<bool> all_vertical;
    for (const Node block : api->result()->page.root().blocks()) {
      if (block.lines().empty()) continue;
      all_turns.push_back(quarter_turns(block.lines()[0]));
      all_vertical.push_back(block.lines()[0].direction() == RECTO_TOP_TO_BOTTOM);
    }
    if (turns != nullptr) *turns = c_array<int>(all_turns);
    if (is_vertical != nullptr) *is_vertical = c_array<bool>(all_vertical);
  });
}

PIX* TessBaseAPIGetThresholdedImage(TessBaseAPI* api) {
  return guarded(api, [&] {
    Result& result = *api->result();
    return cropped(result.ink(), result.region).release();
  });
}

int TessBaseAPIGetThresholdedImageScaleFactor(TessBaseAPI* api) {
  return guarded(api, [&] { return api->current ? 1 : 0; });
}

BOXA* TessBaseAPIGetRegions(TessBaseAPI* api, PIXA** images) {
  return TessBaseAPIGetComponentImages(api, TESS_BLOCK, 0, images, nullptr);
}

BOXA* TessBaseAPIGetStrips(TessBaseAPI* api, PIXA** images, int** blocks) {
  return TessBaseAPIGetComponentImages(api, TESS_LINE, 0, images, blocks);
}

BOXA* TessBaseAPIGetTextlines(TessBaseAPI* api, PIXA** images, int** blocks) {
  return TessBaseAPIGetComponentImages(api, TESS_LINE, 1, images, blocks);
}

BOXA* TessBaseAPIGetTextlines1(TessBaseAPI* api, int raw, int padding, PIXA** images, int** blocks,
                               int** paragraphs) {
  return TessBaseAPIGetComponentImages1(api, TESS_LINE, 1, raw, padding, images, blocks,
                                        paragraphs);
}

BOXA* TessBaseAPIGetWords(TessBaseAPI* api, PIXA** images) {
  return TessBaseAPIGetComponentImages(api, TESS_WORD, 1, images, nullptr);
}

BOXA* TessBaseAPIGetConnectedComponents(TessBaseAPI* api, PIXA** images) {
  return TessBaseAPIGetComponentImages(api, TESS_SYMBOL, 1, images, nullptr);
}

BOXA* TessBaseAPIGetComponentImages(TessBaseAPI* api, int level, int text_only, PIXA** images,
                                    int** blocks) {
  return TessBaseAPIGetComponentImages1(api, level, text_only, 0, 0, images, blocks, nullptr);
}

// Raw parts are those of the client's image. The others are those of the thresholded one, which
// starts at the corner of the rectangle.
BOXA* TessBaseAPIGetComponentImages1(TessBaseAPI* api, int level, int text_only, int raw,
                                     int padding, PIXA** images, int** blocks, int** paragraphs) {
  return guarded(api, [&] {
    Result& result = *api->result();
    const std::vector<Part> parts = parts_of(result, level, text_only != 0, raw != 0 ? padding : 0);
    PIX* source = images != nullptr && raw != 0 ? TessBaseAPIGetInputImage(api) : nullptr;
    if (images != nullptr && source == nullptr) source = result.ink();
    store_numbers(blocks, parts, &Part::block);
    store_numbers(paragraphs, parts, &Part::paragraph);

    const Point origin = raw != 0 ? Point{} : Point{result.region.left, result.region.top};
    BOXA* const boxes = boxaCreate(int(parts.size()));
    if (images != nullptr) *images = pixaCreate(int(parts.size()));
    for (const Part& part : parts) {
      const auto [left, top, right, bottom] = part.box;
      BOX* const box = boxCreate(left - origin.x, top - origin.y, right - left, bottom - top);
      if (images != nullptr) {
        pixaAddPix(*images, cropped(source, part.box).release(), L_INSERT);
        pixaAddBox(*images, box, L_COPY);
      }
      boxaAddBox(boxes, box, L_INSERT);
    }
    return boxes;
  });
}
