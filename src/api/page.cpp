#include "api/boundary.hpp"
#include "api/objects.hpp"
#include "output/tables/table.hpp"

using namespace recto;
using namespace recto::api;

namespace {

// A null page answers as one that has nothing.
const Page& or_empty(const recto_page* page) {
  static const Page empty;
  return page != nullptr ? page->page : empty;
}

const Warning* warning_at(const recto_page* page, size_t index) {
  return item_at(or_empty(page).warnings, index);
}

const RejectedLine* rejected_at(const recto_page* page, size_t index) {
  return item_at(or_empty(page).rejected_lines, index);
}

const StageTime* stage_at(const recto_page* page, size_t index) {
  return item_at(or_empty(page).times, index);
}

}  // namespace

void recto_page_free(recto_page* page) { delete page; }

const recto_node* recto_page_root(const recto_page* page) {
  return page != nullptr ? &page->tree.root() : nullptr;
}

void recto_page_resolution(const recto_page* page, recto_point* resolution) {
  store(resolution, or_empty(page).resolution);
}

int recto_page_is_mirrored(const recto_page* page) { return int(or_empty(page).mirrored); }

int recto_page_rotation(const recto_page* page) { return or_empty(page).quarter_turns * 90; }

double recto_page_skew(const recto_page* page) { return or_empty(page).skew_millidegrees / 1000.0; }

const char* recto_page_language(const recto_page* page) {
  return unless_empty(or_empty(page).language);
}

void recto_page_upright_transform(const recto_page* page, double m[6]) {
  if (m == nullptr) return;
  const Transform& t = or_empty(page).upright;
  for (const int64_t value : {t.xx, t.xy, t.x0, t.yx, t.yy, t.y0}) {
    *m++ = double(value) / Transform::one;
  }
}

size_t recto_page_warning_count(const recto_page* page) { return or_empty(page).warnings.size(); }

recto_warning_kind recto_page_warning_kind(const recto_page* page, size_t index) {
  if (const Warning* const warning = warning_at(page, index)) {
    switch (warning->kind) {
      case WarningKind::unread_text:
        return RECTO_WARNING_UNREAD_TEXT;
      case WarningKind::low_confidence:
        return RECTO_WARNING_LOW_CONFIDENCE;
      case WarningKind::damaged_image:
        return RECTO_WARNING_DAMAGED_IMAGE;
    }
  }
  return {};
}

const char* recto_page_warning_message(const recto_page* page, size_t index) {
  const Warning* const warning = warning_at(page, index);
  return warning != nullptr ? warning->message.c_str() : nullptr;
}

void recto_page_warning_box(const recto_page* page, size_t index, recto_box* box) {
  const Warning* const warning = warning_at(page, index);
  store(box, warning != nullptr ? warning->box : Box{});
}

size_t recto_page_rejected_count(const recto_page* page) {
  return or_empty(page).rejected_lines.size();
}

const char* recto_page_rejected_text(const recto_page* page, size_t index) {
  const RejectedLine* const line = rejected_at(page, index);
  return line != nullptr ? line->text.c_str() : nullptr;
}

double recto_page_rejected_confidence(const recto_page* page, size_t index) {
  const RejectedLine* const line = rejected_at(page, index);
  return line != nullptr ? line->confidence / 1000.0 : 0;
}

void recto_page_rejected_quad(const recto_page* page, size_t index, recto_point corners[4]) {
  if (corners == nullptr) return;
  const RejectedLine* const line = rejected_at(page, index);
  for (const Point corner : line != nullptr ? line->quad : Quad{}) store(corners++, corner);
}

size_t recto_page_stage_count(const recto_page* page) { return or_empty(page).times.size(); }

const char* recto_page_stage_name(const recto_page* page, size_t index) {
  const StageTime* const time = stage_at(page, index);
  return time != nullptr ? time->stage : nullptr;
}

double recto_page_stage_seconds(const recto_page* page, size_t index) {
  const StageTime* const time = stage_at(page, index);
  return time != nullptr ? double(time->nanoseconds) / 1e9 : 0;
}

int recto_page_continues_table(const recto_page* page, const recto_page* before,
                               int32_t* repeated_rows, int32_t* columns) {
  bool continued = false;
  guarded(nullptr, [&] {
    TableJoiner joiner;
    joiner.tables_of(required(before).page);
    const std::vector<Table> tables = joiner.tables_of(required(page).page);
    continued = !tables.empty() && tables[0].continued;
    if (!continued) return;
    const Table& table = tables[0];
    if (repeated_rows != nullptr)
      *repeated_rows = page->page.blocks[table.block].rows - int32_t(table.rows.size());
    for (size_t i = 0; columns != nullptr && i < table.column_map.size(); ++i)
      columns[i] = int32_t(table.column_map[i]);
  });
  return int(continued);
}
