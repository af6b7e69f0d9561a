#include "generate/shapes.hpp"

#include "reference/region.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

namespace graze::harness {
namespace {

/// A field's type says how to draw it. Its name refines that where a factory is choosy.
class drawer {
 public:
  drawer(const palette& from, const scalar& in) : from_(&from), in_(&in) {}

  value draw(const schema& type) {
    switch (type.type) {
      case schema::kind::number:
        return value::number(number(type.key));
      case schema::kind::vector:
        return value_of(vector(type));
      case schema::kind::rotation:
        return value_of(from_->rotation());
      case schema::kind::list:
        return list(type);
      case schema::kind::any_shape:
        return draw_shape(roll().pick(shape_schemas(from_->dimension())), *from_, *in_);
      case schema::kind::record:
        break;
    }
    value out = value::record(type.name);
    for (const schema& field : type.parts) out.set(field.key, draw(field));
    return out;
  }

 private:
  [[nodiscard]] dice& roll() const { return from_->roll(); }

  [[nodiscard]] exact number(const std::string& key) const {
    if (key == "offset") return roll().one_in(2) ? exact{} : from_->length();
    if (key == "bottom" || key == "top") return from_->length();
    return roll().one_in(12) ? exact{} : from_->held(abs(from_->length()));
  }

  coords vector(const schema& type) {
    if (type.key == "axis") return from_->unit_vector();
    if (type.key == "normal") return from_->direction();
    if (type.key == "remainder" || type.key == "beyond") return anchor_term(type);
    coords out = from_->vector(type.size);
    if (type.key == "half_extents") {
      for (exact& x : out) x = from_->held(abs(x));
      return out;
    }
    // Repeats make degenerate shapes at every size.
    if (previous_.size() == out.size() && roll().one_in(10)) out = previous_;
    return previous_ = out;
  }

  [[nodiscard]] coords anchor_term(const schema& type) const {
    if (!roll().one_in(3)) return coords(type.size);
    if (type.key == "beyond") return from_->held(from_->vector(type.size) * exact{1, 16});
    if (from_->numbers().is_fixed()) return from_->direction();
    return from_->held(from_->vector(type.size) * power_of_two(-from_->numbers().digits()));
  }

  value list(const schema& type) {
    const schema& item = type.parts.front();
    value out = value::list();
    const std::size_t count = type.size != 0 ? type.size : 1 + roll().below(2 * item.size + 2);
    for (std::size_t i = 0; i < count; ++i) out.items().push_back(draw(item));
    if (type.key == "planes" && roll().one_in(2)) enclose_zero(out);
    if (type.key == "points" && item.size == 2 && !roll().one_in(4)) return loop_around(out);
    return out;
  }

  /// Random half-spaces seldom close, so these face along the axes, more or less.
  void enclose_zero(value& planes) const {
    for (std::size_t i = 0; i < planes.size(); ++i) {
      const coords outward = axis_vector(from_->dimension(), i / 2) * (i % 2 == 0 ? 1 : -1);
      coords normal = roll().one_in(2) ? outward : from_->unit_vector() + outward * 2;
      planes[i]
          .set("origin", value_of(from_->held(outward * abs(from_->length()))))
          .set("normal", value_of(from_->held(std::move(normal))))
          .set("offset", value::number(0));
    }
  }

  /// Their hull as an author might write it: from any corner, either way round, with a repeat.
  [[nodiscard]] value loop_around(const value& points) const {
    const value cloud = value::record("convex").set("points", points);
    value out = in_->answer({"shape", value::list({cloud}), 2})["points"];
    auto& loop = out.items();
    if (roll().one_in(3)) loop.push_back(loop.back());
    if (roll().one_in(2)) std::ranges::reverse(loop);
    std::ranges::rotate(loop, loop.begin() + static_cast<long>(roll().below(loop.size())));
    return out;
  }

  const palette* from_;
  const scalar* in_;
  coords previous_;
};

bool add_to(value& x, const exact& offset, const format& numbers) {
  x = numbers.round(x.number() + offset);
  return !x.saturated();
}

bool move_places(value& x, const schema& type, const coords& offset, const format& numbers) {
  if (type.type == schema::kind::any_shape) {
    return move_places(x, shape_schema(x.text(), offset.size()), offset, numbers);
  }
  if (type.name == "prism") {
    return move_places(x[0], type.parts[0], {offset[0], offset[2]}, numbers) &&
           add_to(x[1], offset[1], numbers) && add_to(x[2], offset[1], numbers);
  }
  bool fits = true;
  for (std::size_t i = 0; fits && i < x.size(); ++i) {
    if (type.type == schema::kind::vector) {
      fits = add_to(x[i], offset[i], numbers);
    } else if (type.type == schema::kind::list) {
      fits = move_places(x[i], type.parts.front(), offset, numbers);
    } else if (type.parts[i].moves || type.parts[i].key == "points") {
      fits = move_places(x[i], type.parts[i], offset, numbers);
    }
  }
  return fits;
}

bool nests_properly(const value& shape, std::size_t dimension) {
  const bool twice_expanded =
      shape.text() == "expanded" && traits_of(shape["shape"], dimension).expanded;
  return traits_of(shape, dimension).frames <= 2 && !twice_expanded;
}

}  // namespace

value draw_shape(const schema& type, const palette& from, const scalar& in) {
  for (int attempt = 0; attempt < 1000; ++attempt) {
    value shape = drawer{from, in}.draw(type);
    if (is_valid(shape, in, from.dimension())) return shape;
  }
  throw std::logic_error{"the generator cannot draw a valid " + type.name};
}

bool is_valid(const value& shape, const scalar& in, std::size_t dimension) {
  try {
    return nests_properly(shape, dimension) &&
           !in.answer({"shape", value::list({shape}), dimension}).is_error();
  } catch (const input_error&) {
    return false;
  }
}

std::optional<value> moved(const value& shape, const coords& offset, const format& numbers) {
  value out = shape;
  if (!move_places(out, shape_schema(shape.text(), offset.size()), offset, numbers)) return {};
  return out;
}

}  // namespace graze::harness
