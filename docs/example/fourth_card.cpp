#include <iostream>
#include <quod/quads.hpp>

int main() {
  using namespace quod::quads;
  const Card a(1, Color::green, Shape::nautilus);
  const Card b(1, Color::yellow, Shape::nautilus);
  const Card c(3, Color::blue, Shape::icosahedron);
  std::cout << fourth(a, b, c) << '\n';
}
