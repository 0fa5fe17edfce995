#include "decode/common_words.hpp"

#include <algorithm>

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
    " schon sehr sein seine seiner selbst sich sie sind so über um und uns unter vom von vor war"
    " was welche wenn werden wie wieder wir wird wurde zu zum zur ";

constexpr std::string_view french =
    " a à au aussi aux avait avec bien c'est ce ces cette comme d'un d'une dans de des deux dont du"
    " elle en entre est et était été être fait il ils je la le les leur leurs lui mais me même"
    " n'est ne nous on ont ou où par pas peut plus pour qu'il que qui sa sans se ses si son"
    " sont sous sur tous tout très un une vous y ";

constexpr std::string_view spanish =
    " a al como con cuando de del desde donde el él ella en entre era es esta está este fue ha hay"
    " la las le lo los más me mi muy no nos o para pero por porque que se ser si sin sobre son su"
    " sus también todo un una y ya yo ";

constexpr std::string_view italian =
    " a al alla anche che ci come con da dal dei del della delle di e è ed era gli ha i il in la le"
    " lo ma mi ne nel nella non o per più questa questo se si sono su sua suo un una ";

constexpr std::string_view portuguese =
    " a à ao as até com como da das de do dos e é ela ele em entre era foi há já mais mas na não"
    " nas no nos o os ou para pela pelo por que se sem ser seu sua são também um uma ";

constexpr std::string_view dutch =
    " aan al als bij dan dat de deze die dit door een en er had heeft het hij ik in is je maar met"
    " naar niet nog of om ook op over te tot uit van voor was werd worden wordt ze zich zijn ";

constexpr std::string_view russian =
    " а без бы был была были было быть в вы да для до его ее если еще же за и из или их к как когда"
    " мы на не нет но о он она они от по под при с со так также то только у уже что чтобы это я ";

constexpr std::string_view persian =
    " آن آنها از است اما او این با باشد باید بر برای به بود بین پس تا چه خود داد دارد در دو دیگر را"
    " شد شده شود کرد کرده کند که گفت ما من می نیز نیست و ها های هر هم یا یک ";

constexpr std::string_view arabic =
    " أن أو أي إذا إلى إن التي الذي بعد بين ثم حتى ذلك على عن غير في قد كان كانت كل كما لا لم له ما"
    " مع من هذا هذه هو هي ولا ";

constexpr std::string_view hebrew =
    " או אחד אין אל אם אני את בין גם הוא היא היה הם זה זו יש כי כל לא לו מה מן עד על עם רק של ";

std::string_view list_for(std::string_view language) {
  if (language == "eng") return english;
  if (language == "deu" || language == "frk" || language == "Fraktur") return german;
  if (language == "fra") return french;
  if (language == "rus") return russian;
  if (language == "fas") return persian;
  if (language == "ara") return arabic;
  if (language == "heb") return hebrew;
  if (language == "spa") return spanish;
  if (language == "ita") return italian;
  if (language == "por") return portuguese;
  return language == "nld" ? dutch : "";
}

}  // namespace

EntryTrie common_words(std::string_view language, const Alphabet& alphabet) {
  if (list_for(language).empty()) return {};
  const Speller speller(alphabet);
  const int round_s = allowed_id(alphabet, "s");
  const int long_s = allowed_id(alphabet, "ſ");
  EntryTrie words;
  for (std::string_view list = list_for(language); !list.empty();) {
    EntryTrie::Entry word = as_printed(spell(take_until(list, ' '), speller), alphabet);
    words.add(word, word.size() == 1 ? cost::common_letter : cost::common_word);
    if (word.size() < 2 || long_s == Variant::none) continue;
    std::replace(word.begin(), word.end() - 1, EntryTrie::Element{round_s}, {long_s});
    words.add(word, cost::common_word);
  }
  return words;
}

bool is_common_english(std::string_view word) {
  return word.size() > 1 && english.find(' ' + std::string(word) + ' ') != std::string_view::npos;
}

}  // namespace recto
