// The sieves, behind one function for each kind of lanes that the program was built with.
#pragma once

#include <graze/query/forms.hpp>
#include <graze/shape/frustum.hpp>

#include <variant>
#include <vector>

namespace graze::scenes {

enum class ruling : unsigned char { no, yes, doubt };

template <Dimension D>
struct trial {
  template <template <class, class> class... Kinds>
  using shapes = std::variant<Kinds<fixed64, D>...>;
  template <template <class, class> class... Kinds>
  using lists = std::variant<std::vector<Kinds<fixed64, D>>...>;

  shapes<ball, aabb, ray, segment, frustum> shape;
  lists<ball, aabb, triangle> items;
  /// For a frustum: what is visible, rather than what it intersects.
  bool culling = false;
};

template <Dimension D>
struct judge {
  const char* lanes;
  std::vector<ruling> (*rule)(const trial<D>&);

  static std::vector<judge>& all() {
    static std::vector<judge> list;
    return list;
  }
};

}  // namespace graze::scenes
