#include "genlib/generators/digger/excavation.h"

#include <numeric>

namespace seedscope {
namespace {

/// A room is given up after this many ways out of it have failed.
constexpr int triesFromRoom = 14;

CellBounds between(Cell a, Cell b) {
    CellBounds box;
    box.add(a);
    box.add(b);
    return box;
}

class Digger {
public:
    Digger(Excavation& dug, const DigRules& rules)
        : dug_(dug), rules_(rules), open_(rules.size.x, rules.size.y, 0) {}

    void digRooms(Random random) {
        const Cell inner = rules_.size - Cell{2, 2};
        const Cell drawn = drawSize(random);
        const Cell size = {std::min(drawn.x, inner.x), std::min(drawn.y, inner.y)};
        const Cell corner = {(rules_.size.x - size.x) / 2, (rules_.size.y - size.y) / 2};
        open(dug_.rooms.emplace_back(between(corner, corner + size - Cell{1, 1})), isRoom);

        struct Face {
            int room;
            int triesLeft = triesFromRoom;
        };
        std::vector<Face> faces = {{0}};
        const double enough = rules_.share * rules_.size.x * rules_.size.y;
        while (!faces.empty() && static_cast<double>(tilesDug_) < enough) {
            Face& face = faces[random.below(faces.size())];
            if (digFrom(face.room, random)) {
                faces.push_back({static_cast<int>(dug_.rooms.size()) - 1});
            } else if (--face.triesLeft == 0) {
                face = faces.back();
                faces.pop_back();
            }
        }
    }

    void digLoops(Random random) {
        // Which room a tile is in, told by the room's first tile, which a walk finds.
        std::vector<int> byCorner(dug_.rooms.size());
        std::iota(byCorner.begin(), byCorner.end(), 0);
        const auto keyOf = [&](int room) {
            return std::pair(dug_.rooms[room].least.y, dug_.rooms[room].least.x);
        };
        std::ranges::sort(byCorner, {}, keyOf);
        for (int room = 0; room < std::ssize(dug_.rooms); ++room) {
            // Only south and east, so that two rooms cannot both dig towards each other.
            for (const Side side : {Side::South, Side::East}) {
                const Cell from = wallTile(dug_.rooms[room], side, random);
                if (!random.chance(rules_.loopChance)) {
                    continue;
                }
                if (const std::optional<Cell> to = wayToRoom(from, side)) {
                    const Cell corner = cornerOfRoomAt(*to + stepTowards(side));
                    const int other = *std::ranges::lower_bound(
                        byCorner, std::pair(corner.y, corner.x), {}, keyOf);
                    if (!isParent(room, other) && !isParent(other, room)) {
                        addCorridor({{room, other}, from, *to});
                    }
                }
            }
        }
    }

private:
    static constexpr std::uint8_t isRoom = 1;
    static constexpr std::uint8_t isCorridor = 2;

    Cell drawSize(Random& random) const {
        const int width = random.between(rules_.smallestRoom, rules_.largestRoom);
        return {width, random.between(rules_.smallestRoom, rules_.largestRoom)};
    }

    static Cell wallTile(const CellBounds& room, Side side, Random& random) {
        const Cell out = stepTowards(side);
        const Cell beyond = (out.x + out.y > 0 ? room.most : room.least) + out;
        return out.x == 0 ? Cell{random.between(room.least.x, room.most.x), beyond.y}
                          : Cell{beyond.x, random.between(room.least.y, room.most.y)};
    }

    [[nodiscard]] bool isRock(CellBounds box, Cell margin) const {
        box = {box.least - margin, box.most + margin};
        if (!open_.contains(box.least) || !open_.contains(box.most)) {
            return false;
        }
        for (int y = box.least.y; y <= box.most.y; ++y) {
            const std::uint8_t* row = open_.row(y);
            if (std::any_of(row + box.least.x, row + box.most.x + 1, std::identity())) {
                return false;
            }
        }
        return true;
    }

    void open(const CellBounds& box, std::uint8_t what) {
        for (int y = box.least.y; y <= box.most.y; ++y) {
            std::fill_n(&open_[{box.least.x, y}], box.size().x, what);
        }
        tilesDug_ += box.size().x * box.size().y;
    }

    void addCorridor(const Corridor& corridor) {
        open(between(corridor.from, corridor.to), isCorridor);
        dug_.corridors.push_back(corridor);
    }

    bool digFrom(int room, Random& random) {
        const Side side = allSides[random.below(4)];
        const Cell out = stepTowards(side);
        const Cell along = alongWall(side);
        const Cell from = wallTile(dug_.rooms[room], side, random);
        const Cell to = from + out * random.below(rules_.longestCorridor);
        const Cell size = drawSize(random);
        const Cell near = to + out - along * random.below(size.x);
        const CellBounds floor = between(near, near + along * (size.x - 1) + out * (size.y - 1));
        if (!isRock(floor, {1, 1}) || !isRock(between(from, to), along)) {
            return false;
        }
        addCorridor({{room, static_cast<int>(dug_.rooms.size())}, from, to});
        open(dug_.rooms.emplace_back(floor), isRoom);
        return true;
    }

    /// The last tile of rock before a room, if only rock lies that way and beside it.
    [[nodiscard]] std::optional<Cell> wayToRoom(Cell from, Side side) const {
        const Cell out = stepTowards(side);
        for (int i = 0; i < rules_.longestCorridor; ++i) {
            const Cell at = from + out * i;
            if (!isRock({at, at}, alongWall(side))) {
                break;
            }
            if (open_.valueOr(at + out, 0) == isRoom) {
                return at;
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] Cell cornerOfRoomAt(Cell cell) const {
        for (const Cell back : {Cell{-1, 0}, Cell{0, -1}}) {
            while (open_[cell + back] == isRoom) {
                cell = cell + back;
            }
        }
        return cell;
    }

    [[nodiscard]] bool isParent(int parent, int child) const {
        return child > 0 && dug_.corridors[child - 1].rooms.from == parent;
    }

    Excavation& dug_;
    const DigRules& rules_;
    Raster<std::uint8_t> open_;
    std::int64_t tilesDug_ = 0;
};

} // namespace

Excavation::Excavation(const DigRules& rules, Seed seed) {
    Digger digger(*this, rules);
    digger.digRooms(Random(seed, "rooms"));
    digger.digLoops(Random(seed, "loops"));
}

} // namespace seedscope
