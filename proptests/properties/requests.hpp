#pragma once

#include "properties/trial.hpp"

#include <vector>

namespace graze::harness {

/// Every geometric query in the scalar's table that the scene can supply with arguments.
std::vector<request> requests_for(const scene& given, const scalar& in);

/// Whether a raycast at one of the shape's edges gives the normal of a face.
bool gives_face_normal(const value& shape, std::size_t dimension);

/// b moved by one unit in the last place, for distances that all but tie.
value rival_of(const scene& given, const scalar& in);

/// Whether the pair has nearest points that a rule can single out.
bool is_pointed(const scene& given);

/// Whether the answer is chosen among the scalar's values, and so is no exact value rounded.
bool depends_on_scalar(const request& asked);

}  // namespace graze::harness
