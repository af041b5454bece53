#pragma once

#include "widgets/inspect/fields.h"
#include "widgets/world/hit.h"

namespace seedscope {

/// What the attacker saw, what the server judged, and what came of it, in a few sentences.
QString storyOf(const ClaimedHit& hit);

/// The target on the server, and then as the attacker saw it.
std::vector<FieldRow> fieldsOf(const ClaimedHit& hit,
                               const std::function<QString(double)>& timeText);

/// Such as "120 ms", with no sign.
QString spanText(double seconds);

} // namespace seedscope
