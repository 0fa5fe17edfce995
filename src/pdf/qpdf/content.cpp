#include "pdf/qpdf/content.hpp"

#include <map>
#include <memory>

#include "base/text.hpp"

namespace recto::pdf {
namespace {

using Token = QPDFTokenizer::Token;

size_t operands_needed(const std::string& name) {
  static const std::map<std::string_view, size_t> counts = {
      {"\"", 3}, {"'", 1},  {"BDC", 2}, {"BMC", 1}, {"CS", 1}, {"DP", 2}, {"Do", 1}, {"G", 1},
      {"J", 1},  {"K", 4},  {"M", 1},   {"MP", 1},  {"RG", 3}, {"TD", 2}, {"TJ", 2}, {"TL", 1},
      {"Tc", 1}, {"Td", 2}, {"Tf", 2},  {"Tj", 1},  {"Tm", 6}, {"Tr", 1}, {"Ts", 1}, {"Tw", 1},
      {"Tz", 1}, {"c", 6},  {"cm", 6},  {"cs", 1},  {"d", 3},  {"g", 1},  {"gs", 1}, {"i", 1},
      {"j", 1},  {"k", 4},  {"l", 2},   {"m", 2},   {"re", 4}, {"rg", 3}, {"ri", 1}, {"sh", 1},
      {"v", 4},  {"w", 1},  {"y", 4}};
  const auto found = counts.find(name);
  return found != counts.end() ? found->second : 0;
}

// Viewers take "--5" and "0.0.5" for numbers, and libqpdf does not.
bool is_operator(const Token& token) {
  return token.isWord() && token.getValue().find_first_of("0123456789+-.") != 0;
}

}  // namespace

bool Operation::is_among(std::string_view names) const {
  for (size_t at = names.find(name); at != std::string_view::npos; at = names.find(name, at + 1)) {
    const size_t end = at + name.size();
    if ((at == 0 || names[at - 1] == ' ') && (end == names.size() || names[end] == ' '))
      return true;
  }
  return false;
}

void for_each_operation(const std::string& content, const Deadline& deadline,
                        const std::function<void(const Operation&)>& visit) {
  constexpr size_t most_operands = 100'000;  // A token takes a hundred times its length.
  const std::string description = "content";
  const std::shared_ptr<InputSource> input =
      std::make_shared<BufferInputSource>(description, content);
  QPDFTokenizer tokenizer;
  tokenizer.allowEOF();
  Operation operation;
  size_t start = 0;
  int64_t saved_states = 0;
  for (size_t turn = 0;; ++turn) {
    deadline.check_now_and_then(turn);
    Token token = tokenizer.readToken(input, description, true);
    if (token.getType() == QPDFTokenizer::tt_eof) break;
    if (!is_operator(token)) {
      if (operation.operands.size() < most_operands) operation.operands.push_back(std::move(token));
      continue;
    }
    operation.name = token.getValue();
    if (operation.name == "ID") {
      char space = 0;
      input->read(&space, 1);
      tokenizer.expectInlineImage(input);
      tokenizer.readToken(input, description, true);
    }
    const size_t end = std::clamp(size_t(input->tell()), start, content.size());
    operation.source = std::string_view(content).substr(start, end - start);
    start = end;
    saved_states += int(operation.name == "q") - int(operation.name == "Q");
    if (saved_states >= 0 && operation.operands.size() >= operands_needed(operation.name)) {
      visit(operation);
    }
    saved_states = std::max<int64_t>(saved_states, 0);
    operation.operands.clear();
  }
  for (; saved_states > 0; --saved_states) visit({"Q", {}, "\nQ"});
}

// libqpdf only warns of data that breaks off. So it does if the checksum alone is missing, which is
// harmless, and then the content ends as it should.
bool append_content(Object stream, Budget& budget, std::string& to) {
  constexpr int longest_empty_stream = 64;
  if (!stream.isStream()) return false;
  QPDF& file = *stream.getOwningQPDF();
  file.getWarnings();  // Clears them.
  const size_t start = to.size();
  if (!append_decoded(stream, budget, to)) return false;
  if (to.size() == start) return number_of(member(stream, "/Length")) <= longest_empty_stream;
  const std::string_view content = trimmed(to);
  return !file.anyWarnings() || content.ends_with('Q') || content.ends_with("ET") ||
         content.ends_with("EMC") || content.ends_with("Do");
}

Object Resources::find(const std::string& category, const std::string& name) const {
  for (const Resources* level = this; level != nullptr; level = level->outer) {
    if (Object found = member(member(level->dictionary, category), name); !found.isNull()) {
      return found;
    }
  }
  return Object::newNull();
}

}  // namespace recto::pdf
