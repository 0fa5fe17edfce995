#include "decode/familiar_words.hpp"

#include <algorithm>
#include <bit>
#include <vector>

#include "base/text.hpp"
#include "decode/costs.hpp"

namespace recto {
namespace {

constexpr std::string_view english =
    " a about after all also am an and any are as at be because been before between both but by can"
    " could did do does down each even first for from had has have he her here him his how I if in"
    " into is it its just know like little made make many may me more most much must my new no not"
    " now of off on one only or other our out over own per said same see shall she should so some"
    " such than that the their them then there these they think this those through time to too two"
    " under up upon us very was we well were what when where which while who will with would year"
    " you your ";

constexpr std::string_view german =
    " aber alle als am an auch auf aus bei bis da dann das dass daß dem den denn der des die diese"
    " dieser doch durch ein eine einem einen einer eines er es für gegen haben hat hatte hier ich"
    " ihm ihn ihr ihre im in ist kann man mehr mich mir mit nach nicht noch nun nur ob oder ohne"
    " schon sehr sein seine seiner selbst sich sie sind so über um und uns unter vom von vor war "
    "was"
    " welche wenn werden wie wieder wir wird wurde zu zum zur ";

constexpr std::string_view french =
    " a à au aussi aux avait avec bien c'est ce ces cette comme d'un d'une dans de des deux dont du"
    " elle en entre est et était été être fait il ils je la le les leur leurs lui mais me même "
    "n'est"
    " ne nous on ont ou où par pas peut plus pour qu'il que qui sa sans se ses si son sont sous sur"
    " tous tout très un une vous y ";

constexpr std::string_view spanish =
    " a al como con cuando de del desde donde el él ella en entre era es esta está este fue ha hay"
    " la las le lo los más me mi muy no nos o para pero por porque que se ser si sin sobre son su"
    " sus también todo un una y ya yo ";

constexpr std::string_view italian =
    " a al alla anche che ci come con da dal dei del della delle di e è ed era gli ha i il in la le"
    " lo ma mi ne nel nella non o per più questa questo se si sono su sua suo un una ";

constexpr std::string_view portuguese =
    " a à ao as até com como da das de do dos e é ela ele em entre era foi há já mais mas na não "
    "nas"
    " no nos o os ou para pela pelo por que se sem ser seu sua são também um uma ";

constexpr std::string_view dutch =
    " aan al als bij dan dat de deze die dit door een en er had heeft het hij ik in is je maar met"
    " naar niet nog of om ook op over te tot uit van voor was werd worden wordt ze zich zijn ";

std::string_view list_for(std::string_view language) {
  if (language == "eng") return english;
  if (language == "deu" || language == "frk" || language == "Fraktur") return german;
  if (language == "fra") return french;
  if (language == "spa") return spanish;
  if (language == "ita") return italian;
  if (language == "por") return portuguese;
  return language == "nld" ? dutch : "";
}

// A word without the punctuation around it.
std::vector<int> core_of(const ReadWord& word, const Alphabet& alphabet, const Speller& speller) {
  std::vector<int> ids;
  for (const ReadCharacter& character : word.characters) {
    std::string_view text = character.text;
    const int id = speller.take(text);
    if (id == Variant::none) return {};
    if (!ids.empty() || alphabet[id].shape < Shape::hyphen) ids.push_back(id);
  }
  if (!ids.empty() && alphabet[ids.back()].shape == Shape::hyphen) return {};  // Half a word.
  while (!ids.empty() && alphabet[ids.back()].shape >= Shape::hyphen) ids.pop_back();
  return ids;
}

}  // namespace

EntryTrie common_words(std::string_view language, const Alphabet& alphabet,
                       const Speller& speller) {
  const int round_s = allowed_id(alphabet, "s");
  const int long_s = allowed_id(alphabet, "ſ");
  EntryTrie words;
  for (std::string_view list = list_for(language); !list.empty();) {
    EntryTrie::Entry word = spell(take_until(list, ' '), speller);
    words.add(word, cost::common_word);
    if (word.empty() || long_s == Variant::none) continue;
    std::replace(word.begin(), word.end() - 1, EntryTrie::Element{round_s}, {long_s});
    words.add(word, cost::common_word);
  }
  return words;
}

bool is_common_english(std::string_view word) {
  return word.size() > 1 && english.find(' ' + std::string(word) + ' ') != std::string_view::npos;
}

void add_page_words(std::span<const Reading> page, const Alphabet& alphabet, const Speller& speller,
                    EntryTrie& words) {
  std::vector<std::vector<int>> sure;
  for (const Reading& line : page) {
    for (const ReadWord& word : line) {
      if (word.cost > cost::page_sure) continue;
      std::vector<int> ids = core_of(word, alphabet, speller);
      if (ids.size() > 1) sure.push_back(std::move(ids));
    }
  }
  std::ranges::sort(sure);
  for (auto first = sure.begin(), end = first; first != sure.end(); first = end) {
    end = std::upper_bound(first, sure.end(), *first);
    EntryTrie::Entry entry;
    for (const int id : *first) entry.push_back({.label = id});
    const int doublings = int(std::bit_width(size_t(end - first))) - 1;
    words.add(entry, cost::page_word + std::min(doublings, 4) * cost::page_word_doubling);
  }
}

bool has_long_s(std::span<const Reading> page, const Alphabet& alphabet, const Speller& speller,
                const Dawg& dictionary) {
  const int f = allowed_id(alphabet, "f");
  const int s = allowed_id(alphabet, "s");
  if (f == Variant::none || s == Variant::none || allowed_id(alphabet, "ſ") != Variant::none)
    return false;
  int words = 0;
  int cured = 0;
  for (const Reading& line : page) {
    for (const ReadWord& word : line) {
      ++words;
      if (word.in_dictionary || word.characters.size() < 4) continue;
      std::vector<int> ids = core_of(word, alphabet, speller);
      if (std::ranges::count(ids, f) == 0) continue;
      std::replace(ids.begin(), ids.end() - 1, f, s);
      cured += dictionary.contains(ids) ? 1 : 0;
    }
  }
  return cured >= 3 && cured * 50 >= words;
}

}  // namespace recto
