#include "table/schema.hpp"

#include "data/text.hpp"
#include "table/shapes.hpp"

#include <algorithm>

namespace graze::harness {
namespace {

template <Dimension D>
std::vector<schema> describe_shapes() {
  std::vector<schema> out;
  for_each_shape<fixed64, D>([&]<class T>() { out.push_back(describe<T>()); });
  return out;
}

const schema* find_shape(std::string_view name, std::size_t dimension) {
  const auto& all = shape_schemas(dimension);
  const auto found = std::ranges::find(all, name, &schema::name);
  return found == all.end() ? nullptr : &*found;
}

}  // namespace

const std::vector<schema>& shape_schemas(std::size_t dimension) {
  static const auto flat = describe_shapes<d2>();
  static const auto spatial = describe_shapes<d3>();
  return dimension == 2 ? flat : spatial;
}

const schema& shape_schema(std::string_view name, std::size_t dimension) {
  if (const schema* found = find_shape(name, dimension)) return *found;
  if (find_shape(name, dimension == 2 ? 3 : 2) != nullptr) {
    throw input_error{"mixed dimensions: there is no " + std::to_string(dimension) + "D " +
                      std::string{name}};
  }
  throw input_error{"unknown shape " + in_quotes(name)};
}

shape_traits traits_of(const value& shape, std::size_t dimension) {
  const shape_traits own = shape_schema(shape.text(), dimension).traits;
  const value* inner = shape.find("shape");
  if (inner == nullptr) return own;
  shape_traits out = traits_of(*inner, dimension);
  out.frames += own.frames;
  out.expanded = out.expanded || own.expanded;
  return out;
}

}  // namespace graze::harness
