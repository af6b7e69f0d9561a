// Checks on the points that answers hold.
#pragma once

#include "properties/trial.hpp"
#include "reference/estimate.hpp"
#include "reference/region.hpp"

#include <vector>

namespace graze::harness {

/// Whether a rounded point, known to `extra` besides, can be one of the shape's.
bool lies_on(const coords& point, const region& shape, const format& numbers,
             const exact& extra = 0);

/// The most that rounding the normal can change its product with v.
exact doubt(const coords& normal, const coords& v, const format& numbers);

/// Whether the shape lies behind the plane through `point`, which is known to `room`.
bool lies_behind(const region& shape, const coords& normal, const coords& point, const exact& room,
                 const format& numbers);

bool is_unit(const coords& normal, const format& numbers);

coords place_of(const value& anchor, const format& numbers);

/// Only an endless shape, or one given by planes, has points too far from its frame for an anchor.
bool may_lack_anchors(const scene& given, const format& numbers);

/// Equality, but that anchors need only stand for one point, in whatever frames.
bool same_answer(const value& x, const format& x_numbers, const value& y, const format& y_numbers);

/// How far an anchor may be from the point that it stands for.
exact anchor_slack(const value& anchor, const format& numbers);

/// The same for a manifold's anchor, which is rounded once and has no remainder.
exact rounded_anchor_slack(const value& anchor, const format& numbers);

/// Whether the anchor is within `room` of that point.
bool is_near(const value& anchor, const std::vector<estimate>& point, const exact& room,
             const format& numbers);

/// Whether `answer` is an anchor for that point. It may be `out_of_range` only for a point that is
/// more than eight ranges away, which no frame's position can bring near.
bool is_anchor_for(const value& answer, const std::vector<estimate>& point, const format& numbers);

/// Whether any coordinate of the point is more than `ranges` times the scalar's greatest value.
bool is_beyond(const coords& point, const format& numbers, const exact& ranges);

/// The witnesses lie on their shapes, `depth` apart along the normal.
void check_witnesses(const reply& got, const value& point, const region& a, const region& b,
                     exact (*slack_of)(const value&, const format&), const format& numbers);

/// Each point is such a pair, no deeper than the contact, and they come in the order of their ids.
void check_manifold_points(const reply& got, const region& a, const region& b, const exact& margin,
                           const format& numbers);

/// Whether `point` is the least by x, then y, then z that two bounded cores share. A rounded
/// coordinate cannot be held fixed, so only fractions are checked past x.
bool is_least_in_both(const coords& point, const region& a, const region& b, const format& numbers);

}  // namespace graze::harness
