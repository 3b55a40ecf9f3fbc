#pragma once

#include "evidence/packets/model.h"
#include "evidence/packets/parse/filter.h"
#include "evidence/packets/parse/window.h"
#include "input/routing/parser.h"

namespace diag::packets {

// Keeps the whole packets of a file that is damaged or cut off, and warns.
void read_capture(ByteStream& bytes, Filter filter, const Window& window, Source& source,
                  Models& models);

}  // namespace diag::packets
