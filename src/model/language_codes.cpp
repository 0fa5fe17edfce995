#include "model/language_codes.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace recto {
namespace {

// The first that fits is taken, in either direction.
constexpr std::string_view codes =
    "zh-Hans=chi_sim zh-Hant=chi_tra zh-TW=chi_tra zh-HK=chi_tra zh=chi_sim sr-Latn=srp_latn "
    "az-Cyrl=aze_cyrl uz-Cyrl=uzb_cyrl af=afr am=amh ar=ara as=asm az=aze be=bel bg=bul bn=ben "
    "bo=bod br=bre bs=bos ca=cat co=cos cs=ces cy=cym da=dan de=deu de=frk de=deu_latf dv=div "
    "dz=dzo el=ell en=eng eo=epo es=spa et=est eu=eus fa=fas fi=fin fo=fao fr=fra fy=fry ga=gle "
    "gd=gla gl=glg gu=guj he=heb hi=hin hr=hrv ht=hat hu=hun hy=hye id=ind is=isl it=ita iu=iku "
    "ja=jpn ja=jpn_vert jv=jav ka=kat kk=kaz km=khm kn=kan ko=kor ku=kmr ky=kir la=lat lb=ltz "
    "lo=lao lt=lit lv=lav mi=mri mk=mkd ml=mal mn=mon mr=mar ms=msa mt=mlt my=mya ne=nep nl=nld "
    "no=nor nb=nor nn=nor oc=oci or=ori pa=pan pl=pol ps=pus pt=por qu=que ro=ron ru=rus sa=san "
    "sd=snd si=sin sk=slk sl=slv sq=sqi sr=srp su=sun sv=swe sw=swa ta=tam te=tel tg=tgk th=tha "
    "ti=tir tl=fil to=ton tr=tur tt=tat ug=uig uk=ukr ur=urd uz=uzb vi=vie yi=yid yo=yor";

bool is_small(char c) { return c >= 'a' && c <= 'z'; }
char folded(char c) { return c >= 'A' && c <= 'Z' ? char(c - 'A' + 'a') : c == '_' ? '-' : c; }

// Whether `code` is `tag`, or that with a region. A name such as "my_font" is not.
bool has_tag(std::string_view code, std::string_view tag) {
  if (!std::ranges::equal(code.substr(0, tag.size()), tag, {}, folded, folded)) return false;
  code.remove_prefix(tag.size());
  if (code.ends_with(".traineddata")) return false;
  const std::string_view region = take_until(code, '.');
  return region.empty() || (region.size() == 3 && folded(region[0]) == '-' &&
                            (region[0] == '-' || !is_small(region[1])));
}

}  // namespace

std::string_view language_of_code(std::string_view code) {
  for (std::string_view entry : split(codes)) {
    if (has_tag(code, take_until(entry, '='))) return entry;
  }
  return code;
}

std::string_view code_of_language(std::string_view language) {
  for (std::string_view entry : split(codes)) {
    if (const std::string_view tag = take_until(entry, '='); entry == language) return tag;
  }
  return {};
}

}  // namespace recto
