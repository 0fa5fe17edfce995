// Drawn lines through the real models, with nothing between the network and the decoder.
#include <array>
#include <random>

#include "decode/reading_order.hpp"
#include "decode/written_scores.hpp"
#include "kernels/isa.hpp"
#include "network/network.hpp"
#include "support/accuracy.hpp"
#include "support/canvas.hpp"

using namespace recto;
using namespace recto::test;

namespace {

struct Sample {
  const char* language;
  const char* font;
  const char* text;
};

constexpr std::array<Sample, 10> samples{{
    {"eng", "Liberation Sans", "I asked for 105 sheets, and I think 96 (about 91%) came."},
    {"deu", "Liberation Serif", "Die Fähre über den großen Fluss verkehrt zweimal täglich."},
    {"rus", "Liberation Serif", "В 1987 году библиотека переехала в новое здание."},
    {"ara", "Noto Naskh Arabic", "يزرع الفلاحون القمح (والشعير أيضا) في عام 1998 قرب النهر"},
    {"heb", "DejaVu Sans", "החקלאים זרעו חיטה (וגם שעורה) בשנת 1998, ליד הנהר."},
    {"hin", "Noto Sans Devanagari", "पुस्तकालय सुबह खुलता है और शाम को बंद हो जाता है।"},
    {"chi_sim", "Noto Sans CJK SC", "我们一家人在1998年搬到了河边，住进了新房子。"},
    {"jpn", "Noto Sans CJK JP", "駅前のレストランで、コーヒーとケーキを注文した。"},
    {"kor", "Noto Sans CJK KR", "우리 가족은 1998년에 강 근처로 이사했습니다."},
    {"tha", "Noto Sans Thai", "ห้องสมุดเปิดทุกวันตอนเช้า และปิดตอนเย็น"},
}};

Plane drawn(const Sample& sample, int height) {
  constexpr int margin = 4;
  TextStyle style{.font = sample.font, .size = 100};
  style.size *= double(height - 2 * margin) / Canvas(1, 1).text(sample.text, {}, style).height();
  const Box ink = Canvas(1, 1).text(sample.text, {}, style);
  Canvas canvas(ink.width() + 2 * margin, height);
  canvas.text(sample.text, {margin - ink.left, margin - ink.top}, style);
  return canvas.raster().luma;
}

// Blurred, faint and noisy.
Plane degraded(const Plane& clean) {
  Plane poor(clean.width(), clean.height(), 200);
  std::minstd_rand dice(1);
  for (int y = 1; y + 1 < clean.height(); ++y) {
    for (int x = 1; x + 1 < clean.width(); ++x) {
      int sum = 0;
      for (int i = 0; i < 9; ++i) sum += clean.row(y + i / 3 - 1)[x + i % 3 - 1];
      poor.row(y)[x] = uint8_t(60 + sum / 18 + dice() % 30);
    }
  }
  return poor;
}

std::string read(const Model& model, Plane pixels) {
  const Strip strip = normalise_line(kernels_for(best_isa()).image, std::move(pixels)).strip;
  const auto scores = Network(model.weights(), kernels_for(best_isa())).score({&strip, 1}, {}, {});
  const Reading line = Decoder(model, {}).decode(scores[0]);
  return text_of(in_reading_order(line, is_right_to_left({&line, 1})));
}

}  // namespace

LOOP_TEST(every_script_reads_clean_and_degraded, samples.size()) {
  const Sample& sample = samples[_i];
  const Model model = installed_model(sample.language);
  const Plane clean = drawn(sample, model.weights().height);
  ASSERT_READS(read(model, clean.copy()), sample.text, 0);
  ASSERT_READS(read(model, degraded(clean)), sample.text, 9);
}
