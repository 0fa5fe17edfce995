// Smooths halftone screens and heavy speckle to an even tint, so that text on them stands out.
#pragma once

#include "prepare/cells.hpp"
#include "prepare/components.hpp"
#include "prepare/grey.hpp"

namespace recto {

// `dark` is the image under a plain threshold. Returns whether anything was smoothed.
bool smooth_screens(const StageContext& context, const Cells& cells, const Components& dark,
                    GreyImage& image);

}  // namespace recto
