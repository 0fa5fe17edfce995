// The iterators over a result's blocks, paragraphs, lines, words and symbols.
#include <cstdlib>
#include <numbers>

#include "libtesseract/handle.hpp"

using namespace recto;
using namespace recto::libtesseract;

// It keeps its result, and so may outlast the handle.
struct TessIterator {
  [[nodiscard]] Node at(int level) const { return Node(result->node(index, level)); }
  [[nodiscard]] bool has(int level) const { return result->node(index, level) != nullptr; }

  std::shared_ptr<Result> result;
  size_t index = 0;
};

// Recto keeps only the best choice for a symbol.
struct TessChoices {
  TessIterator symbol;
};

namespace {

// The part of the line's baseline that is beside a word.
std::array<Point, 2> baseline_of_word(Node word) {
  const auto [start, end] = word.baseline();
  const bool is_upright = std::abs(end.x - start.x) >= std::abs(end.y - start.y);
  const auto turned = [&](Point point) { return is_upright ? point : Point{point.y, point.x}; };
  const Point from = turned(start);
  const Point to = turned(end);
  const auto on_line = [&](Point corner) {
    const int32_t x = turned(corner).x;
    const int64_t rise = int64_t{to.y - from.y} * (x - from.x);
    return turned({x, from.y + (to.x != from.x ? int32_t(rise / (to.x - from.x)) : 0)});
  };
  const Point low = on_line({word.box().left, word.box().top});
  const Point high = on_line({word.box().right, word.box().bottom});
  return from.x <= to.x ? std::array{low, high} : std::array{high, low};
}

int type_of_text(Node block) {
  const auto type_of = [](Node paragraph) {
    if (paragraph.direction() == RECTO_TOP_TO_BOTTOM) return TESS_VERTICAL_TEXT;
    const recto_role role = paragraph.role();
    if (role == RECTO_ROLE_TITLE || role == RECTO_ROLE_HEADING) return TESS_HEADING_TEXT;
    return role == RECTO_ROLE_CAPTION ? TESS_CAPTION_TEXT : TESS_FLOWING_TEXT;
  };
  const int first = type_of(block.paragraphs()[0]);
  for (const Node paragraph : block.paragraphs()) {
    if (type_of(paragraph) != first) return TESS_FLOWING_TEXT;
  }
  return first;
}

}  // namespace

TessIterator* TessBaseAPIAnalyseLayout(TessBaseAPI* api) {
  return guarded(api, [&] {
    const TessIterator first{api->result()};
    return first.has(TESS_BLOCK) ? new TessIterator(first) : nullptr;
  });
}

TessIterator* TessBaseAPIGetIterator(TessBaseAPI* api) {
  return guarded(api, [&] {
    return api->current && api->current->result ? new TessIterator{api->current->result} : nullptr;
  });
}

TessIterator* TessBaseAPIGetMutableIterator(TessBaseAPI* api) {
  return TessBaseAPIGetIterator(api);
}

void TessPageIteratorDelete(TessIterator* iterator) { delete iterator; }

TessIterator* TessPageIteratorCopy(const TessIterator* iterator) {
  return new (std::nothrow) TessIterator(*iterator);
}

void TessPageIteratorBegin(TessIterator* iterator) { iterator->index = 0; }

int TessPageIteratorNext(TessIterator* iterator, int level) {
  iterator->index = iterator->result->next(iterator->index, level);
  return iterator->has(level);
}

int TessPageIteratorIsAtBeginningOf(const TessIterator* iterator, int level) {
  return iterator->result->begins(iterator->index, level);
}

int TessPageIteratorIsAtFinalElement(const TessIterator* iterator, int level, int element) {
  TessIterator next = *iterator;
  return TessPageIteratorNext(&next, element) == 0 || next.at(level) != iterator->at(level);
}

int TessPageIteratorBoundingBox(const TessIterator* iterator, int level, int* left, int* top,
                                int* right, int* bottom) {
  if (!iterator->has(level)) return 0;
  const recto::Box box = iterator->at(level).box();
  store(left, box.left);
  store(top, box.top);
  store(right, box.right);
  store(bottom, box.bottom);
  return 1;
}

int TessPageIteratorBaseline(const TessIterator* iterator, int level, int* x1, int* y1, int* x2,
                             int* y2) {
  if (!iterator->has(TESS_WORD)) return 0;
  const Node word = iterator->at(TESS_WORD);
  const auto [start, end] = level >= TESS_WORD ? baseline_of_word(word) : word.baseline();
  store(x1, start.x);
  store(y1, start.y);
  store(x2, end.x);
  store(y2, end.y);
  return 1;
}

int TessPageIteratorBlockType(const TessIterator* iterator) {
  const Node block = iterator->at(TESS_BLOCK);
  const recto::Box box = block.box();
  switch (block.block_kind()) {
    case RECTO_BLOCK_TEXT:
      return type_of_text(block);
    case RECTO_BLOCK_TABLE:
      return TESS_TABLE;
    case RECTO_BLOCK_PICTURE:
      return TESS_FLOWING_IMAGE;
    case RECTO_BLOCK_RULE:
      return box.right - box.left >= box.bottom - box.top ? TESS_HORIZONTAL_RULE
                                                          : TESS_VERTICAL_RULE;
    default:
      return TESS_UNKNOWN_BLOCK;
  }
}

PIX* TessPageIteratorGetBinaryImage(const TessIterator* iterator, int level) {
  return TessPageIteratorGetImage(iterator, level, 0, nullptr, nullptr, nullptr);
}

PIX* TessPageIteratorGetImage(const TessIterator* iterator, int level, int padding, PIX* original,
                              int* left, int* top) {
  if (!iterator->has(level)) return nullptr;
  return guarded([&] {
    Result& result = *iterator->result;
    const recto::Box box =
        result.padded(iterator->at(level).box(), original != nullptr ? padding : 0);
    store(left, box.left);
    store(top, box.top);
    return cropped(original != nullptr ? original : result.ink(), box).release();
  });
}

void TessPageIteratorOrientation(const TessIterator* iterator, int* turns, int* direction,
                                 int* line_order, float* skew_radians) {
  // Tesseract numbers directions as Recto does.
  const recto_direction writing = iterator->at(TESS_PARAGRAPH).direction();
  store(turns, quarter_turns(iterator->at(TESS_LINE)));
  store(direction, writing);
  store(line_order, writing == RECTO_TOP_TO_BOTTOM ? RECTO_RIGHT_TO_LEFT : RECTO_TOP_TO_BOTTOM);
  store(skew_radians, iterator->result->page.skew() * std::numbers::pi / 180);
}

void TessPageIteratorParagraphInfo(const TessIterator* iterator, int* justification,
                                   int* is_list_item, int* is_crown, int* indent) {
  store(is_list_item, iterator->at(TESS_PARAGRAPH).role() == RECTO_ROLE_LIST_ITEM);
  for (int* const unknown : {justification, is_crown, indent}) store(unknown, 0);
}

void TessResultIteratorDelete(TessIterator* iterator) { delete iterator; }

TessIterator* TessResultIteratorCopy(const TessIterator* iterator) {
  return TessPageIteratorCopy(iterator);
}

TessIterator* TessResultIteratorGetPageIterator(TessIterator* iterator) { return iterator; }

const TessIterator* TessResultIteratorGetPageIteratorConst(const TessIterator* iterator) {
  return iterator;
}

int TessResultIteratorNext(TessIterator* iterator, int level) {
  return TessPageIteratorNext(iterator, level);
}

char* TessResultIteratorGetUTF8Text(const TessIterator* iterator, int level) {
  if (!iterator->has(level)) return nullptr;
  return guarded([&] {
    std::string text(iterator->at(level).text());
    if (level == TESS_LINE) text += '\n';
    // The empty line between two paragraphs belongs to the first, so that the parts add up.
    const Result& result = *iterator->result;
    if (level <= TESS_LINE && result.begins(result.next(iterator->index, level), TESS_PARAGRAPH)) {
      text += '\n';
    }
    return c_text(text);
  });
}

float TessResultIteratorConfidence(const TessIterator* iterator, int level) {
  return float(iterator->at(level).confidence());
}

const char* TessResultIteratorWordRecognitionLanguage(const TessIterator* iterator) {
  return recto_node_language(iterator->at(TESS_WORD).get());
}

const char* TessResultIteratorWordFontAttributes(const TessIterator* iterator, int* bold,
                                                 int* italic, int* underlined, int* monospace,
                                                 int* serif, int* small_capitals, int* points,
                                                 int* font) {
  constexpr int64_t points_per_inch = 72;
  const Node word = iterator->at(TESS_WORD);
  const int resolution = iterator->result->page.resolution().y;
  const int64_t per_inch = resolution > 0 ? resolution : points_per_inch;
  store(points, ((word.ascent() + word.descent()) * points_per_inch + per_inch / 2) / per_inch);
  store(bold, (word.style() & RECTO_STYLE_BOLD) != 0);
  store(italic, (word.style() & RECTO_STYLE_ITALIC) != 0);
  store(monospace, (word.style() & RECTO_STYLE_FIXED_WIDTH) != 0);
  for (int* const unknown : {underlined, serif, small_capitals}) store(unknown, 0);
  store(font, -1);
  return nullptr;
}

int TessResultIteratorWordIsNumeric(const TessIterator* iterator) {
  const std::string_view text = iterator->at(TESS_WORD).text();
  return text.find_first_of("0123456789") != std::string_view::npos &&
         text.find_first_not_of("0123456789.,:/+-%$()") == std::string_view::npos;
}

TessChoices* TessResultIteratorGetChoiceIterator(const TessIterator* iterator) {
  return new (std::nothrow) TessChoices{*iterator};
}

void TessChoiceIteratorDelete(TessChoices* choices) { delete choices; }

int TessChoiceIteratorNext(TessChoices* /*choices*/) { return 0; }

const char* TessChoiceIteratorGetUTF8Text(const TessChoices* choices) {
  return recto_node_text(choices->symbol.at(TESS_SYMBOL).get());
}

float TessChoiceIteratorConfidence(const TessChoices* choices) {
  return TessResultIteratorConfidence(&choices->symbol, TESS_SYMBOL);
}
