#include "pdf/write/invisible_text.hpp"

#include <optional>
#include <qpdf/QPDFPageObjectHelper.hh>
#include <set>

#include "pdf/write/changes.hpp"
#include "pdf/write/visibility.hpp"

namespace recto::pdf {
namespace {

// An operation that bears on what may be removed.
struct Step {
  enum class Kind : uint8_t { text, form, paint, new_line, save, restore, mark, tag, end_mark };

  Kind kind;
  size_t begin;  // In the content.
  size_t end;
  Visibility::State state;
  std::string detail{};  // A form's name, or what must stay of an operation that shows text.
  std::optional<std::string> replacement{};
};

using Kind = Step::Kind;

// A tag is marked content to which the document's structure refers.
bool begins_tag(const Operation& operation, const Resources& resources) {
  const Object properties = resources.find("/Properties", operation.operand(0).getValue());
  return !member(properties, "/MCID").isNull() ||
         std::ranges::count(operation.operands, "/MCID", &QPDFTokenizer::Token::getValue) > 0;
}

std::optional<Kind> kind_of(const Operation& operation, const Resources& resources) {
  if (operation.is_among("Tj TJ ' \"")) return Kind::text;
  if (operation.is_among("Td TD Tm T* BT ET")) return Kind::new_line;
  if (operation.is_among("S s f F f* B B* b b* sh BI")) return Kind::paint;
  if (operation.name == "Do") return Kind::form;
  if (operation.name == "q") return Kind::save;
  if (operation.name == "Q") return Kind::restore;
  if (operation.name == "BDC" && begins_tag(operation, resources)) return Kind::tag;
  if (operation.is_among("BDC BMC")) return Kind::mark;
  if (operation.name == "EMC") return Kind::end_mark;
  return std::nullopt;
}

std::string detail_of(const Operation& operation) {
  if (operation.name == "Do") return operation.operand(0).getValue();
  if (operation.name == "'") return "T*";
  if (operation.name != "\"") return "";
  return operation.operand(2).getRawValue() + " Tw " + operation.operand(1).getRawValue() +
         " Tc T*";
}

std::vector<Step> steps_of(const std::string& content, const Resources& resources,
                           Visibility visibility) {
  std::vector<Step> steps;
  size_t covered = 0;
  for_each_operation(content, {}, [&](const Operation& operation) {
    if (visibility.follow(operation, resources)) covered = steps.size();
    const std::optional<Kind> kind = kind_of(operation, resources);
    const char* const source = operation.source.data();
    const bool is_supplied = std::less()(source, content.data()) ||
                             !std::less()(source, content.data() + content.size());
    if (!kind || is_supplied) return;
    const auto begin = size_t(source - content.data());
    steps.push_back(
        {*kind, begin, begin + operation.source.size(), visibility.state(), detail_of(operation)});
  });
  for (size_t i = 0; i < covered; ++i) steps[i].state.covered = true;
  return steps;
}

// Text starts where the text before it on its line ends, so what precedes visible text must stay.
void remove_text(std::vector<Step>& steps) {
  bool needed = false;
  for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
    if (step->kind == Kind::text) {
      needed = needed || step->state.shows_text();
      if (!needed) step->replacement = step->detail;
    }
    const bool starts_line = step->kind == Kind::text && !step->detail.empty();
    if (starts_line || step->kind == Kind::new_line) needed = false;
  }
}

// A q ... Q that held only the removed text goes whole, so that layers leave nothing behind however
// often they are replaced. Marked content loses its markers, or its /ActualText could be found.
// Tags stay, except one that `taken` is set to. Returns whether anything is left to draw.
bool remove_emptied_groups(std::vector<Step>& steps, const Step** taken) {
  struct Group {
    Step* first;
    size_t removed;
    size_t kept;
    size_t open_marks;
  };
  std::vector<Group> saves;
  std::vector<Group> marks;
  size_t removed = 0;
  size_t kept = 0;
  const auto close = [&](std::vector<Group>& groups) {
    const Group group = groups.back();
    groups.pop_back();
    return removed > group.removed && kept == group.kept && marks.size() == group.open_marks;
  };
  for (Step& step : steps) {
    const Group here{&step, removed, kept, marks.size()};
    if (step.kind == Kind::text || step.kind == Kind::paint) {
      ++(step.replacement ? removed : kept);
    } else if (step.kind == Kind::form) {
      ++(step.replacement == "" ? removed : kept);
    } else if (step.kind == Kind::save) {
      saves.push_back(here);
    } else if (step.kind == Kind::mark || step.kind == Kind::tag) {
      marks.push_back(here);
    } else if (step.kind == Kind::restore && !saves.empty()) {
      Step& first = *saves.back().first;
      if (!close(saves)) continue;
      first.end = step.end;
      first.replacement = "";
    } else if (step.kind == Kind::end_mark && !marks.empty()) {
      Step& first = *marks.back().first;
      const bool emptied = close(marks);
      if (emptied && first.kind == Kind::tag && taken != nullptr && *taken == nullptr)
        *taken = &first;
      if (first.kind == Kind::tag && (taken == nullptr || *taken != &first)) {
        ++kept;
      } else if (emptied) {
        first.replacement = step.replacement = "";
      }
    }
  }
  return kept > 0;
}

std::optional<std::string> with_replacements(const std::string& content,
                                             const std::vector<Step>& steps) {
  std::string result;
  size_t copied = 0;
  for (const Step& step : steps) {
    if (!step.replacement || step.begin < copied) continue;
    result.append(content, copied, step.begin - copied) += ' ' + *step.replacement + ' ';
    copied = step.end;
  }
  if (copied == 0) return std::nullopt;
  result.append(content, copied);
  return result.erase(0, result.find_first_not_of(" \n"));
}

class Cleaner {
 public:
  struct Result {
    std::optional<std::string> content;  // If it changed.
    bool draws = true;
    std::string tag;
  };

  Cleaner(QPDF& file, const Rectangle& page_box, const Limits& limits)
      : file_(file), page_box_(page_box), limits_(limits) {}

  // Content that cannot be decoded whole is left as it is.
  Result clean(const Object& streams, const Resources& resources, const Visibility& visibility) {
    std::string content;
    Budget budget(limits_, {});
    for (const Object& stream : items(streams)) {
      if (!append_decoded(stream, budget, content)) return {};
      if (!content.ends_with('\n')) content += '\n';
    }
    std::vector<Step> steps = steps_of(content, resources, visibility);
    remove_text(steps);
    for (Step& step : steps) {
      if (step.kind == Kind::form) clean_form(step, resources);
    }
    const Step* tag = nullptr;
    const bool draws = remove_emptied_groups(steps, open_forms_.empty() ? &tag : nullptr);
    return {with_replacements(content, steps), draws,
            tag != nullptr ? content.substr(tag->begin, tag->end - tag->begin) : ""};
  }

  [[nodiscard]] bool changed_forms() const { return changed_forms_; }

 private:
  void clean_form(Step& step, const Resources& outer) {
    Object form = outer.find("/XObject", step.detail);
    if (!form.isFormXObject() || open_forms_.size() >= deepest_form || forms_left_ == 0) return;
    // A form that is drawn many times, as the marks of a chart are, is parsed once.
    const QPDFObjGen id = form.getObjGen();
    const bool in_plain_state = step.state.shows_text();
    if ((in_plain_state && unchanged_forms_.contains(id)) || !open_forms_.insert(id).second) return;
    --forms_left_;
    Visibility visibility(page_box_, step.state);
    visibility.enter_form(form);
    const Result result = clean(form, {member(form, "/Resources"), &outer}, visibility);
    open_forms_.erase(id);
    if (result.content) {
      changed_forms_ = true;
      step.replacement = result.draws ? add_copy(form, *result.content, outer) + " Do" : "";
    } else if (in_plain_state) {
      unchanged_forms_.insert(id);
    }
  }

  // Returns its name among the resources.
  std::string add_copy(Object form, const std::string& content, const Resources& resources) {
    Object copy = new_deflated_stream(file_, content);
    for (const auto& [key, value] : form.getDict().getDictAsMap()) {
      if (key == "/Length" || key == "/Filter" || key == "/DecodeParms" || key == "/DL") continue;
      copy.getDict().replaceKey(key, value);
    }
    const Resources* level = &resources;
    while (!member(level->dictionary, "/XObject").isDictionary()) level = level->outer;
    int suffix = copy.getObjectID();
    std::string name = Object(level->dictionary).getUniqueResourceName("/Form", suffix);
    member(level->dictionary, "/XObject").replaceKey(name, copy);
    return name;
  }

  QPDF& file_;
  Rectangle page_box_;
  Limits limits_;
  std::set<QPDFObjGen> open_forms_;
  std::set<QPDFObjGen> unchanged_forms_;
  int forms_left_ = 10'000;  // Forms that draw forms can multiply without bound.
  bool changed_forms_ = false;
};

}  // namespace

std::string remove_invisible_text(QPDF& file, Object page, const Limits& limits) {
  Rectangle box = rectangle_of(inherited(page, "/CropBox"));
  if (box.empty()) box = rectangle_of(inherited(page, "/MediaBox"));
  Cleaner cleaner(file, box, limits);
  const Cleaner::Result result =
      cleaner.clean(member(page, "/Contents"), {inherited(page, "/Resources")}, {box, {}});
  if (!result.content) return {};
  page.replaceKey("/Contents", new_deflated_stream(file, *result.content));
  if (cleaner.changed_forms()) QPDFPageObjectHelper(page).removeUnreferencedResources();
  return result.tag;
}

}  // namespace recto::pdf
