// The practical limit for tests/support/boards.py: the same rules and states, written by hand.
// Usage: boards connect-four WIDTH HEIGHT, or boards king-and-rook. It prints the value and its
// peak memory in megabytes.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <numeric>
#include <string>
#include <vector>

using std::max, std::min, std::vector;
using Bits = uint64_t;

// A hash table with open addressing. The key 0 marks an empty slot.
template <class Value> class Table {
  struct __attribute__((packed)) Slot { Bits key; Value value; };
  int bits = 16;
  size_t count = 0;
  vector<Slot> slots = vector<Slot>(size_t(1) << bits);

public:
  Slot &find(Bits key) {
    size_t at = key * 0x9E3779B97F4A7C15 >> (64 - bits);
    while (slots[at].key && slots[at].key != key) at = (at + 1) & (slots.size() - 1);
    return slots[at];
  }

  void put(Bits key, Value value) {
    Slot &slot = find(key);
    count += !slot.key;
    slot = {key, value};
    if (count * 10 <= slots.size() * 7) return;
    vector<Slot> old(size_t(1) << ++bits);
    old.swap(slots);
    for (Slot &moved : old)
      if (moved.key) find(moved.key) = moved;
  }
};

// Alpha-beta, with two bounds for each state, and a look for a win at once.
class ConnectFour {
  int height;
  Bits bottom = 0, board;
  vector<Bits> columns;  // the middle ones first
  Table<int8_t> bounds;

  bool has_four(Bits discs) {
    for (int step : {1, height, height + 1, height + 2})
      if (Bits pairs = discs & discs >> step; pairs & pairs >> 2 * step) return true;
    return false;
  }

public:
  ConnectFour(int width, int height) : height(height) {
    vector<int> order(width);
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [&](int a, int b) {
      return abs(2 * a - width + 1) < abs(2 * b - width + 1);
    });
    Bits column = (Bits(1) << height) - 1;
    for (int c : order) {
      bottom |= Bits(1) << c * (height + 1);
      columns.push_back(column << c * (height + 1));
    }
    board = bottom * column;
  }

  int value(Bits mine, Bits filled, int alpha, int beta) {
    Bits theirs = mine ^ filled, key = mine + filled + 1, open = filled + bottom;
    if (has_four(theirs)) return -1;
    if (filled == board) return 0;
    int low = -1, high = 1, best = -1;
    if (auto &slot = bounds.find(key); slot.key) low = slot.value / 3 - 1, high = slot.value % 3 - 1;
    if (low >= beta || low == high) return low;
    if (high <= alpha) return high;
    for (Bits column : columns)
      if (open & column && has_four(mine | (open & column))) return 1;
    alpha = max(alpha, low), beta = min(beta, high);
    for (Bits column : columns)
      if (Bits cell = open & column; cell && best < beta)
        best = max(best, -value(theirs, filled | cell, -beta, -max(alpha, best)));
    if (best > alpha) low = best;
    if (best < beta) high = best;
    bounds.put(key, (low + 1) * 3 + high + 1);
    return best;
  }
};

// List the graph, reverse it, and work back from the mates.
class KingAndRook {
  struct State { uint8_t king, rook, black, is_white; };
  vector<State> states;
  vector<int> first{0}, targets, mates, near[64];
  Table<int> numbers;

  static bool touch(int a, int b) { return max(abs(a % 8 - b % 8), abs(a / 8 - b / 8)) <= 1; }

  static bool attacks(int rook, int king, int cell) {
    bool is_between = min(rook, cell) < king && king < max(rook, cell);
    if (rook == cell) return false;
    if (rook / 8 == cell / 8) return !is_between;
    return rook % 8 == cell % 8 && !(king % 8 == cell % 8 && is_between);
  }

  int number(int king, int rook, int black, int is_white) {
    Bits key = 1 << 19 | king << 13 | rook << 7 | black << 1 | is_white;
    if (auto &slot = numbers.find(key); slot.key) return slot.value;
    numbers.put(key, states.size());
    states.push_back({uint8_t(king), uint8_t(rook), uint8_t(black), uint8_t(is_white)});
    return states.size() - 1;
  }

  void list_moves(int node) {
    auto [king, rook, black, is_white] = states[node];
    if (rook == black) return;
    if (is_white) {
      for (int to : near[king])
        if (to != rook && !touch(black, to)) targets.push_back(number(to, rook, black, 0));
      for (int step : {8, -8, 1, -1})
        for (int to = rook + step; to >= 0 && to < 64 && to != king && to != black; to += step) {
          if (abs(step) == 1 && to / 8 != rook / 8) break;
          targets.push_back(number(king, to, black, 0));
        }
      return;
    }
    for (int to : near[black])
      if (!touch(king, to) && !attacks(rook, king, to)) targets.push_back(number(king, rook, to, 1));
    if (int(targets.size()) == first.back() && attacks(rook, king, black)) mates.push_back(node);
  }

public:
  int value() {
    for (int a = 0; a < 64; a++)
      for (int b = 0; b < 64; b++)
        if (a != b && touch(a, b)) near[a].push_back(b);
    number(0, 9, 18, 1);
    for (size_t node = 0; node < states.size(); node++) {
      list_moves(node);
      first.push_back(targets.size());
    }
    int size = states.size();
    vector<int> first_source(size + 1), sources(targets.size()), moves_left(size), values(size);
    for (int target : targets) first_source[target]++;
    std::partial_sum(first_source.begin(), first_source.end(), first_source.begin());
    for (int node = 0; node < size; node++) {
      moves_left[node] = first[node + 1] - first[node];
      for (int move = first[node]; move < first[node + 1]; move++)
        sources[--first_source[targets[move]]] = node;
    }
    vector<int> settled = mates;
    for (int node : settled) values[node] = -1;
    for (size_t next = 0; next < settled.size(); next++)
      for (int node = settled[next], at = first_source[node]; at < first_source[node + 1]; at++)
        if (int source = sources[at]; !values[source] && (values[node] < 0 || !--moves_left[source])) {
          values[source] = -values[node];
          settled.push_back(source);
        }
    return values[0];
  }
};

int peak_megabytes() {
  std::ifstream status("/proc/self/status");
  for (std::string line; getline(status, line);)
    if (line.rfind("VmHWM:", 0) == 0) return std::stoi(line.substr(6)) >> 10;
  return 0;
}

int main(int, char **words) {
  int value = std::string(words[1]) == "king-and-rook"
                  ? KingAndRook().value()
                  : ConnectFour(atoi(words[2]), atoi(words[3])).value(0, 0, -1, 1);
  printf("%d %d\n", value, peak_megabytes());
}
