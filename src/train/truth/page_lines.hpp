// Finds the lines of a transcribed page on its image.
#pragma once

#include "base/plane.hpp"
#include "prepare/stage_context.hpp"
#include "train/truth/page_truth.hpp"

namespace recto::train {

// Throws unless the coordinates of `page` can be laid over an image of this size.
void check_shape(const AnnotatedPage& page, Point image);

// `pixels` is the whole page. Throws if the line is not on it.
Plane cut_annotated_line(const StageContext& context, const AnnotatedLine& line,
                         const AnnotatedPage& page, const Plane& pixels);

}  // namespace recto::train
