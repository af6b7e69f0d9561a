#pragma once

#include "properties/trial.hpp"

#include <array>
#include <cstddef>
#include <vector>

namespace graze::harness {

/// Every geometric query in the scalar's table that the scene can supply with arguments.
std::vector<request> requests_for(const scene& given, const scalar& in);

/// Whether a raycast at one of the shape's edges gives the normal of a face.
bool gives_face_normal(const value& shape, std::size_t dimension);

/// b moved by one unit in the last place, for distances that all but tie.
value rival_of(const scene& given, const scalar& in, std::size_t axis = 0);

/// Where `closest_point` is asked from: b, if that is a place.
const value& place_for(const scene& given);

/// The rounded distance, which is the hardest to decide on, and one that takes in more corners.
std::array<exact, 2> margins_for(const trial& run, const scene& given);

/// Whether the pair has nearest points that a rule can single out.
bool is_pointed(const scene& given);

/// Whether the answer is chosen among the scalar's values, and so is no exact value rounded.
bool depends_on_scalar(const request& asked);

}  // namespace graze::harness
