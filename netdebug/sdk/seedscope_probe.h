// The Seedscope probe: tells the studio what a game's server or client believes.
// One header for C++17 or later. Copy it into your game.
//
//     seedscope::probe::Probe probe;
//     probe.dial({seedscope::probe::Role::Server, "server"}); // The studio, on 127.0.0.1:7471.
//     while (running) {
//         simulate();
//         if (auto frame = probe.now().frame()) {
//             for (const Monster& monster : monsters) {
//                 frame.entity(monster.id, {monster.x, monster.y}).kind("monster").box(16, 16);
//             }
//         }
//     }
//
// Reports may come from any thread. They take no lock, touch no socket and throw nothing.
//
// The file has six parts: what a game calls; JSON; messages and their queue; the stream that one
// studio gets; sockets, files and the probe's thread; and the definitions of the first part.
#pragma once

#ifdef _WIN32
#include <winsock2.h>
#include <ws2tcpip.h>
#ifdef _MSC_VER
#pragma comment(lib, "ws2_32")
#endif
#else
#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>
#endif

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <charconv>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <functional>
#include <initializer_list>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <thread>
#include <type_traits>
#include <unordered_map>
#include <utility>
#include <vector>

// ---- 1. What a game calls -----------------------------------------------------------------------

namespace seedscope::probe {

namespace detail {
struct Message;
class Queue;
enum class Kind : std::uint8_t;
enum class Tag : std::uint8_t;
} // namespace detail

inline constexpr std::uint16_t defaultPort = 7471;

enum class Role { Server, Client };
enum class ShapeRole : std::uint8_t { Body, Hurt, Attack };
enum class Arrival { Ok, Late, Lost };

struct Options {
    Role role = Role::Client;
    std::string name{};
    std::string game{};
    std::string build{};
    std::string up{}; ///< "y", "-y" or "z".
    std::optional<double> tickRate{};
    std::optional<double> interpDelay{}; ///< In seconds.
    /// A secret that a dialling probe presents, and that a listening probe demands.
    std::string token{};
    /// The clock that the times given to `Probe::at` are on, if it is not `Probe::time`. The
    /// probe's thread calls it.
    std::function<double()> clock{};
    int decimals = 4;                   ///< Of positions, sizes and angles. At most 9.
    std::size_t queueBytes = 8U << 20U; ///< With more than this waiting, frames are dropped.
    double frameRate = 0; ///< The most frames a second to send for each space, or 0 for all.
    std::size_t fileBytes = 64U << 20U; ///< How much of the disk `Probe::record` may use.
};

struct Address {
    std::string host = "127.0.0.1";   ///< An IPv4 or IPv6 address, or "localhost".
    std::uint16_t port = defaultPort; ///< To listen on 0 takes a free port.
};

struct Started {
    std::string error; ///< Empty if the probe runs.
    std::uint16_t port = 0;

    explicit operator bool() const { return port != 0; }
};

struct Recording {
    std::string error; ///< Empty if the probe runs.

    explicit operator bool() const { return error.empty(); }
};

/// Two or three numbers, in any unit.
struct Vec {
    Vec() = default;
    template <class X, class Y>
    Vec(X x, Y y) : axes{static_cast<double>(x), static_cast<double>(y), 0} {}
    template <class X, class Y, class Z>
    Vec(X x, Y y, Z z)
        : axes{static_cast<double>(x), static_cast<double>(y), static_cast<double>(z)}, size(3) {}

    std::array<double, 3> axes{};
    std::uint8_t size = 2;
};

/// An integer or a text that is the same on every peer. It does not own the text.
struct Id {
    enum class Form : std::uint8_t { Signed, Unsigned, Text };

    Id() = default;
    template <class Integer, std::enable_if_t<std::is_integral_v<Integer>, int> = 0>
    Id(Integer integer)
        : form(std::is_signed_v<Integer> ? Form::Signed : Form::Unsigned),
          bits(static_cast<std::uint64_t>(integer)) {}
    Id(std::string_view name) : form(Form::Text), text(name) {}
    Id(const char* name) : Id(std::string_view(name)) {}
    Id(const std::string& name) : Id(std::string_view(name)) {}

    Form form = Form::Signed;
    std::uint64_t bits = 0;
    std::string_view text;
};

/// A client's claim, or with `accepted` the server's verdict under the same id.
struct Hit {
    Id id;
    Id by;
    Id target;
    std::optional<bool> accepted{};
    std::optional<double> rewoundTo{}; ///< On the server's clock.
};

struct Net {
    std::optional<double> rtt{};      ///< In seconds.
    std::optional<double> loss{};     ///< From 0 to 1.
    std::optional<double> bytesIn{};  ///< Per second.
    std::optional<double> bytesOut{}; ///< Per second.
    std::optional<Arrival> snapshot{};
};

using Counter = std::pair<std::string_view, double>;

struct TileKind {
    char symbol = '?';
    std::string name{};
    bool walkable = false;
};

struct World {
    std::string level{};
    std::string recipe{};
    std::string digest{};
    std::optional<std::uint64_t> seed{};
    std::vector<std::string> rows{}; ///< The grid from the top down, a symbol for each tile.
    std::vector<TileKind> legend{};
    std::optional<double> tileSize{};
    std::optional<Vec> origin{};
};

struct Label {
    Vec position;
    std::string text;
};

struct Drawing {
    std::vector<std::vector<Vec>> lines{};
    std::vector<Label> labels{};
};

class Frame;

/// Describes the entity last added to a frame. Say everything on every frame: the probe leaves
/// out what a studio has already heard.
class Entity {
public:
    Entity kind(std::string_view kind) noexcept;
    Entity velocity(const Vec& velocity) noexcept;
    Entity rotation(double radians) noexcept;
    Entity predicted(bool predicted = true) noexcept;
    Entity teleported(bool teleported = true) noexcept;
    Entity box(double width, double height, ShapeRole role = ShapeRole::Body,
               const Vec& offset = {}) noexcept;
    Entity circle(double radius, ShapeRole role = ShapeRole::Body, const Vec& offset = {}) noexcept;
    Entity prop(std::string_view name, double value) noexcept;
    Entity prop(std::string_view name, std::string_view value) noexcept;

private:
    friend Frame;
    explicit Entity(Frame& frame) : frame_(&frame) {}

    Frame* frame_;
};

/// The entities of one instant. It is sent when it goes out of scope.
class Frame {
public:
    Frame(const Frame&) = delete;
    Frame& operator=(const Frame&) = delete;
    ~Frame();

    /// False if the frame will not be sent. Adding to it is then harmless.
    explicit operator bool() const { return cursor_ != nullptr; }

    Entity entity(const Id& id, const Vec& position) noexcept;

private:
    friend Entity;
    friend class Moment;
    Frame(detail::Queue& queue, std::unique_ptr<detail::Message> message) noexcept;

    template <class... Parts>
    Entity record(detail::Tag tag, const Parts&... parts) noexcept;
    bool grow(std::size_t bytes) noexcept;

    detail::Queue& queue_;
    std::unique_ptr<detail::Message> message_;
    char* cursor_ = nullptr;
    char* end_ = nullptr;
};

/// A time and a space to report in. It does not own the space's name.
class Moment {
public:
    /// Whether a studio wants this space: test it before gathering anything costly.
    explicit operator bool() const noexcept;

    /// An entity left out of a frame is gone, but not one left out of a partial frame.
    [[nodiscard]] Frame frame(std::optional<std::int64_t> tick = {}) const noexcept;
    [[nodiscard]] Frame partialFrame(std::optional<std::int64_t> tick = {}) const noexcept;

    void correction(const Id& id, const Vec& from, const Vec& to,
                    std::optional<std::int64_t> sequence = {}) const noexcept;
    void hit(const Hit& hit) const noexcept;
    void net(const Net& net) const noexcept;
    template <class Counters = std::initializer_list<Counter>>
    void counters(const Counters& counters) const noexcept;
    /// Replaces what the channel showed.
    void draw(std::string_view channel, const Drawing& drawing) const noexcept;
    void mark(std::string_view text, const std::optional<Vec>& position = {},
              std::string_view base64Png = {}) const noexcept;
    void suspend() const noexcept;
    void resume() const noexcept;

    /// A running probe keeps these two for a studio that attaches later, so report each change
    /// whether or not one listens.
    void world(const World& world) const noexcept;
    template <class Ids = std::initializer_list<Id>>
    void relevant(std::string_view client, const Ids& ids) const noexcept;

    /// The space has ended or was left: its entities are gone, and the probe forgets it.
    void close() const noexcept;

private:
    friend class Probe;
    Moment(detail::Queue& queue, double t, std::string_view space)
        : queue_(&queue), t_(t), space_(space) {}

    [[nodiscard]] Frame openFrame(std::optional<std::int64_t> tick, bool partial) const noexcept;
    template <class Fill>
    void post(detail::Kind kind, const char* type, const Fill& fill,
              std::string_view client = {}) const noexcept;

    detail::Queue* queue_;
    double t_;
    std::string_view space_;
};

/// Off until `dial`, `listen` or `record` succeeds. Call those and `stop` from one thread at a
/// time.
class Probe {
public:
    Probe();
    Probe(const Probe&) = delete;
    Probe& operator=(const Probe&) = delete;
    ~Probe();

    /// Keeps calling a studio that listens, now or later.
    Started dial(const Options& options, const Address& studio = {}) noexcept;
    /// Waits for studios to attach.
    Started listen(const Options& options, const Address& address) noexcept;
    /// Writes the newest part of the stream to a file instead.
    Recording record(const Options& options, const std::string& path) noexcept;
    /// Gives what is still queued a fifth of a second to leave.
    void stop() noexcept;

    /// Seconds since the probe was made.
    [[nodiscard]] double time() const noexcept;

    [[nodiscard]] Moment now(std::string_view space = {}) const noexcept;
    [[nodiscard]] Moment at(double t, std::string_view space = {}) const noexcept;

private:
    Started start(const Options& options, const Address& address, bool listens) noexcept;
    template <class... Link>
    void launch(Options options, Link&&... link);

    std::chrono::steady_clock::time_point origin_ = std::chrono::steady_clock::now();
    std::unique_ptr<detail::Queue> queue_;
    std::thread thread_;
};

} // namespace seedscope::probe

// ---- 2. JSON ------------------------------------------------------------------------------------

namespace seedscope::probe::detail {

/// Whether `work` ran to its end. Many games are built without exceptions.
template <class Work>
bool guarded(const Work& work) noexcept {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    try {
        work();
    } catch (...) {
        return false;
    }
#else
    work();
#endif
    return true;
}

/// Reads the bits, because under -ffast-math `std::isfinite` is always true.
inline bool isFinite(double value) {
    constexpr std::uint64_t exponent = 0x7ffULL << 52U;
    std::uint64_t bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    const volatile std::uint64_t opaque = bits;
    return (opaque & exponent) != exponent;
}

inline bool isFinite(const Vec& vec) {
    return isFinite(vec.axes[0]) && isFinite(vec.axes[1]) && isFinite(vec.axes[2]);
}

inline bool isEmpty(const Id& id) {
    return id.form == Id::Form::Text && id.text.empty();
}

/// The length of the well-formed UTF-8 character that `text` starts with, or 0.
inline std::size_t characterLength(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) {
        return 1;
    }
    const std::size_t length = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
    if (lead < 0xc2 || lead > 0xf4 || text.size() < length) {
        return 0;
    }
    std::uint32_t code = lead & (0x7fU >> length);
    for (const char byte : text.substr(1, length - 1)) {
        if ((byte & 0xc0) != 0x80) {
            return 0;
        }
        code = code << 6U | static_cast<std::uint32_t>(byte & 0x3f);
    }
    constexpr std::uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const bool surrogate = code >= 0xd800 && code < 0xe000;
    return code >= least[length] && code <= 0x10ffff && !surrogate ? length : 0;
}

inline constexpr int mostDecimals = 9;

/// A finite length or angle, to be written with `Options::decimals`.
struct Rounded {
    double number;
};

/// Appends JSON to a string, and places the commas.
class Json {
public:
    explicit Json(std::string& out, int decimals = 0) : out_(out), decimals_(decimals) {}

    /// Text that is JSON already.
    Json& raw(std::string_view json) {
        if (!out_.empty() && !json.empty()) {
            const char last = out_.back();
            if (last != '{' && last != '[' && last != ':' && last != '\n') {
                out_ += ',';
            }
        }
        out_ += json;
        return *this;
    }
    Json& close(std::string_view brackets) {
        out_ += brackets;
        return *this;
    }
    Json& key(std::string_view name) { return value(name).close(":"); }

    Json& value(std::string_view text) {
        raw("\"");
        while (!text.empty()) {
            const std::size_t length = characterLength(text);
            const auto byte = static_cast<unsigned char>(text[0]);
            if (length == 0) {
                out_ += "\\ufffd";
            } else if (byte < 0x20) {
                out_ += byte < 0x10 ? "\\u000" : "\\u001";
                out_ += "0123456789abcdef"[byte % 16];
            } else if (byte == '"' || byte == '\\') {
                out_ += {'\\', text[0]};
            } else {
                out_ += text.substr(0, length);
            }
            text.remove_prefix(length == 0 ? 1 : length);
        }
        return close("\"");
    }
    Json& value(const char* text) { return value(std::string_view(text)); }
    Json& value(const std::string& text) { return value(std::string_view(text)); }
    Json& value(bool flag) { return raw(flag ? "true" : "false"); }

    template <class Number, std::enable_if_t<std::is_arithmetic_v<Number>, int> = 0>
    Json& value(Number number) {
        char digits[32];
        const char* end = std::to_chars(digits, digits + sizeof digits, number).ptr;
        return raw({digits, static_cast<std::size_t>(end - digits)});
    }
    Json& value(const Id& id) {
        return id.form == Id::Form::Text       ? value(id.text)
               : id.form == Id::Form::Unsigned ? value(id.bits)
                                               : value(static_cast<std::int64_t>(id.bits));
    }
    /// Spelt from a whole number, which is quicker than from a double and adds no stray digits.
    Json& value(Rounded rounded) {
        constexpr double scales[mostDecimals + 1] = {1,   1e1, 1e2, 1e3, 1e4,
                                                     1e5, 1e6, 1e7, 1e8, 1e9};
        const double scaled = std::abs(rounded.number) * scales[decimals_];
        if (scaled > 1e15) {
            return value(rounded.number);
        }
        auto steps = std::llround(scaled);
        const bool negative = rounded.number < 0 && steps != 0;
        int decimals = decimals_;
        for (; decimals > 0 && steps % 10 == 0; --decimals) {
            steps /= 10;
        }
        char digits[32];
        char* first = std::end(digits);
        for (int place = -decimals; place <= 0 || steps != 0; ++place, steps /= 10) {
            if (place == 0 && decimals > 0) {
                *--first = '.';
            }
            *--first = static_cast<char>('0' + steps % 10);
        }
        if (negative) {
            *--first = '-';
        }
        return raw({first, static_cast<std::size_t>(std::end(digits) - first)});
    }
    Json& value(const Vec& vec) {
        raw("[");
        for (std::size_t axis = 0; axis < vec.size; ++axis) {
            value(Rounded{vec.axes[axis]});
        }
        return close("]");
    }

    /// Leaves out a value that is absent or, as JSON cannot spell it, not finite.
    template <class T>
    Json& field(std::string_view name, const T& content) {
        if constexpr (std::is_same_v<T, double> || std::is_same_v<T, Vec>) {
            if (!isFinite(content)) {
                return *this;
            }
        }
        return key(name).value(content);
    }
    template <class T>
    Json& field(std::string_view name, const std::optional<T>& content) {
        return content ? field(name, *content) : *this;
    }
    Json& fieldUnlessEmpty(std::string_view name, std::string_view text) {
        return text.empty() ? *this : field(name, text);
    }

private:
    std::string& out_;
    int decimals_;
};

/// A line from a studio: for each member of its object, the strings and numbers within it.
class Request {
public:
    explicit Request(std::string_view line) : rest_(line) {
        int depth = 0;
        bool expectsKey = true;
        std::string key;
        while (!rest_.empty()) {
            const char next = rest_[0];
            if (punctuation.find(next) != std::string_view::npos) {
                depth += (next == '{' || next == '[') - (next == '}' || next == ']');
                expectsKey = expectsKey || (next == ',' && depth == 1);
                rest_.remove_prefix(1);
            } else if (std::exchange(expectsKey, false)) {
                key = takeScalar();
            } else {
                members_[key].push_back(takeScalar());
            }
        }
    }

    const std::vector<std::string>& all(const std::string& key) { return members_[key]; }
    std::string one(const std::string& key) { return all(key).empty() ? "" : all(key)[0]; }

private:
    static constexpr std::string_view punctuation = "{}[]:, \t\r";

    std::string_view take(std::size_t count) {
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(taken.size());
        return taken;
    }

    std::string takeScalar() {
        if (rest_[0] != '"') {
            return std::string(take(rest_.find_first_of(punctuation)));
        }
        take(1);
        std::string text;
        for (auto next = take(1); !next.empty() && next != "\""; next = take(1)) {
            text += next == "\\" ? takeEscape() : std::string(next);
        }
        return text;
    }

    std::string takeEscape() {
        const std::string_view letter = take(1);
        if (letter != "u") {
            const std::size_t control = std::string_view("bfnrt").find(letter);
            return control < 5 ? std::string(1, "\b\f\n\r\t"[control]) : std::string(letter);
        }
        std::uint32_t code = takeHex();
        if (code >= 0xd800 && code < 0xdc00 && take(2) == "\\u") {
            code = 0x10000 + ((code & 0x3ffU) << 10U | (takeHex() & 0x3ffU));
        }
        const unsigned tail = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
        constexpr std::uint32_t leads[] = {0, 0xc0, 0xe0, 0xf0};
        std::string utf8(1, static_cast<char>(leads[tail] | code >> (6 * tail)));
        for (unsigned left = tail; left-- > 0;) {
            utf8 += static_cast<char>(0x80U | (code >> (6 * left) & 0x3fU));
        }
        return utf8;
    }

    std::uint32_t takeHex() {
        const std::string_view digits = take(4);
        std::uint32_t code = 0;
        std::from_chars(digits.data(), digits.data() + digits.size(), code, 16);
        return code;
    }

    std::string_view rest_;
    std::map<std::string, std::vector<std::string>> members_;
};

// ---- 3. Messages and their queue ----------------------------------------------------------------

enum class Kind : std::uint8_t { Frame, Event, World, Relevant, Close };

struct Message {
    Kind kind = Kind::Frame;
    const char* type = "frame";
    double t = 0;
    std::string space;
    std::string client; ///< Of a `relevant`.
    std::optional<std::int64_t> tick;
    bool partial = false;
    bool dropped = false; ///< There was no room for the body, and a gap is owed.
    std::string body;     ///< A frame's records, or the JSON members of any other message.
    std::size_t used = 0; ///< How much of `body` is filled.
    Message* next = nullptr;
};

/// Whether a studio that attaches later still needs what the message says.
inline bool outlasts(Kind kind) {
    return kind != Kind::Frame && kind != Kind::Event;
}

/// The game's thread only copies a frame's values, as records that each start with a tag.
enum class Tag : std::uint8_t {
    Entity,
    Velocity,
    Rotation,
    Teleported,
    Predicted,
    Kind,
    Box,
    Circle,
    NumberProp,
    TextProp,
};

inline constexpr std::uint8_t longText = 255; ///< As a length: four bytes with the real one follow.
inline constexpr std::uint8_t twoFloats =
    0; ///< As the size of a `Vec`, which otherwise has doubles.

/// Puts a value into a record, and returns where the next goes. Bytes are spared, since much of a
/// frame's cost is in fetching its buffer back from the core that the probe's thread runs on.
template <class T>
inline char* pack(char* to, T value) {
    std::memcpy(to, &value, sizeof value);
    return to + sizeof value;
}

inline char* pack(char* to, std::string_view text) {
    const auto size = static_cast<std::uint32_t>(text.size());
    to = size < longText ? pack(to, static_cast<std::uint8_t>(size))
                         : pack(pack(to, longText), size);
    return std::copy_n(text.begin(), size, to);
}

inline char* pack(char* to, const Id& id) {
    to = pack(to, id.form);
    return id.form == Id::Form::Text ? pack(to, id.text) : pack(to, id.bits);
}

inline char* pack(char* to, const Vec& vec) {
    const auto [x, y, z] = vec.axes;
    if (vec.size == 2 && static_cast<float>(x) == x && static_cast<float>(y) == y) {
        return pack(pack(pack(to, twoFloats), static_cast<float>(x)), static_cast<float>(y));
    }
    to = pack(pack(pack(to, vec.size), x), y);
    return vec.size == 3 ? pack(to, z) : to;
}

/// No less than `pack` needs.
template <class T>
inline std::size_t mostBytes(const T& value) {
    if constexpr (std::is_same_v<T, std::string_view>) {
        return sizeof longText + sizeof(std::uint32_t) + value.size();
    } else if constexpr (std::is_same_v<T, Id>) {
        return sizeof value + value.text.size();
    } else {
        return sizeof value;
    }
}

/// Takes from the front of `records` a value that `pack` put there.
template <class T>
T unpack(std::string_view& records) {
    T value{};
    if constexpr (std::is_same_v<T, std::string_view>) {
        std::uint32_t size = unpack<std::uint8_t>(records);
        size = size == longText ? unpack<std::uint32_t>(records) : size;
        value = records.substr(0, size);
        records.remove_prefix(size);
    } else if constexpr (std::is_same_v<T, Id>) {
        value.form = unpack<Id::Form>(records);
        if (value.form == Id::Form::Text) {
            value.text = unpack<std::string_view>(records);
        } else {
            value.bits = unpack<std::uint64_t>(records);
        }
    } else if constexpr (std::is_same_v<T, Vec>) {
        const auto form = unpack<std::uint8_t>(records);
        value.size = form == twoFloats ? 2 : form;
        for (std::size_t axis = 0; axis < value.size; ++axis) {
            value.axes[axis] = form == twoFloats ? unpack<float>(records) : unpack<double>(records);
        }
    } else {
        records.copy(reinterpret_cast<char*>(&value), sizeof value);
        records.remove_prefix(sizeof value);
    }
    return value;
}

/// One of 64 bits. Spaces may share one: the probe's thread filters again by name.
inline std::uint64_t bitOf(std::string_view space) {
    return space.empty() ? ~0ULL : 1ULL << (std::hash<std::string_view>{}(space) % 64);
}

/// All that the game's threads share with the probe's. It has no lock, so a probe thread that is
/// not being scheduled cannot hold up the game.
class Queue {
public:
    std::atomic<bool> running{false};
    std::atomic<std::uint64_t> wanted{0}; ///< The bits of the spaces that any studio watches.
    std::atomic<std::size_t> limit{0};
    std::atomic<int> decimals{0};
    std::atomic<double> frameRate{0};

    ~Queue() {
        drain([](const Message&) {});
        for (auto& spare : spares_) {
            delete spare.load();
        }
    }

    /// Events are few and tell more, so they still fit when frames no longer do.
    [[nodiscard]] bool overflows(Kind kind, std::size_t waiting) const {
        return waiting / (kind == Kind::Frame ? 1 : 2) > limit;
    }

    /// An empty message, or null if there is no memory for one.
    std::unique_ptr<Message> open(Kind kind, double t, std::string_view space) noexcept {
        std::unique_ptr<Message> message;
        for (auto spare = spares_.begin(); kind == Kind::Frame && spare != spares_.end(); ++spare) {
            if (!message && spare->load() != nullptr) {
                message.reset(spare->exchange(nullptr));
            }
        }
        const bool made = guarded([&] {
            message = message ? std::move(message) : std::make_unique<Message>();
            message->kind = kind;
            message->t = t;
            message->space = space;
            message->used = 0;
            message->dropped = !outlasts(kind) && overflows(kind, bytes_);
        });
        return made ? std::move(message) : nullptr;
    }

    void push(std::unique_ptr<Message> owned) noexcept {
        Message* message = owned.release();
        bytes_ += sizeof(Message) + message->used;
        message->next = newest_.load();
        while (!newest_.compare_exchange_weak(message->next, message)) {
        }
    }

    /// Hands over each message, oldest first, and returns whether all of them were taken.
    template <class Take>
    bool drain(const Take& take) noexcept {
        Message* oldest = nullptr;
        for (Message* message = newest_.exchange(nullptr); message != nullptr;) {
            Message* older = std::exchange(message->next, oldest);
            oldest = std::exchange(message, older);
        }
        bool whole = true;
        while (oldest != nullptr) {
            std::unique_ptr<Message> message(std::exchange(oldest, oldest->next));
            whole = guarded([&] { take(*message); }) && whole;
            bytes_ -= sizeof(Message) + message->used;
            recycle(std::move(message));
        }
        return whole;
    }

private:
    /// Keeps a frame's buffer, so that the game's thread seldom allocates.
    void recycle(std::unique_ptr<Message> message) {
        for (auto& spare : spares_) {
            if (message && message->kind == Kind::Frame && spare.load() == nullptr) {
                spare = message.release();
            }
        }
    }

    std::atomic<Message*> newest_{nullptr};
    std::atomic<std::size_t> bytes_{0};
    std::array<std::atomic<Message*>, 16> spares_{};
};

// ---- 4. The stream that one studio gets ---------------------------------------------------------

/// What holds for an entity until it is sent again. Shapes and props stay packed, since comparing
/// them is far cheaper than formatting them.
struct Traits {
    bool predicted = false;
    std::string kind;
    std::string shapes;
    std::string props;
};

struct ShapeRecord {
    explicit ShapeRecord(std::string_view& records)
        : role(unpack<ShapeRole>(records)), size(unpack<Vec>(records)),
          offset(unpack<Vec>(records)) {}

    ShapeRole role;
    Vec size; ///< Of a circle, the radius twice.
    Vec offset;
};

struct PropRecord {
    PropRecord(Tag tag, std::string_view& records) : name(unpack<std::string_view>(records)) {
        if (tag == Tag::TextProp) {
            text = unpack<std::string_view>(records);
        } else {
            number = unpack<double>(records);
        }
    }

    std::string_view name;
    std::optional<std::string_view> text;
    std::optional<double> number;
};

inline std::string_view takenFrom(std::string_view start, std::string_view rest) {
    return start.substr(0, start.size() - rest.size());
}

struct EntityRecord {
    Id id;
    std::string key; ///< The id, packed.
    Vec position;
    std::optional<Vec> velocity;
    std::optional<double> rotation;
    std::optional<bool> teleported;
    Traits traits;

    /// Takes the records of one entity. One object reads them all, to keep its strings' memory.
    void read(std::string_view& records) {
        unpack<Tag>(records);
        const std::string_view start = records;
        id = unpack<Id>(records);
        key = takenFrom(start, records);
        position = unpack<Vec>(records);
        velocity.reset();
        rotation.reset();
        teleported.reset();
        traits.predicted = false;
        traits.kind.clear();
        traits.shapes.clear();
        traits.props.clear();
        while (!records.empty() && static_cast<Tag>(records[0]) != Tag::Entity) {
            readDetail(records);
        }
    }

    void readDetail(std::string_view& records) {
        const std::string_view start = records;
        switch (const auto tag = unpack<Tag>(records)) {
        case Tag::Velocity:
            velocity = unpack<Vec>(records);
            break;
        case Tag::Rotation:
            rotation = unpack<double>(records);
            break;
        case Tag::Teleported:
            teleported = true;
            break;
        case Tag::Predicted:
            traits.predicted = true;
            break;
        case Tag::Kind:
            traits.kind = unpack<std::string_view>(records);
            break;
        case Tag::Box:
        case Tag::Circle: {
            [[maybe_unused]] const ShapeRecord skipped(records);
            traits.shapes += takenFrom(start, records);
            break;
        }
        default: {
            [[maybe_unused]] const PropRecord skipped(tag, records);
            traits.props += takenFrom(start, records);
        }
        }
    }
};

inline void writeShapes(Json& json, std::string_view records) {
    constexpr const char* roles[] = {"body", "hurt", "attack"};
    json.key("shapes").raw("[");
    while (!records.empty()) {
        const bool isBox = unpack<Tag>(records) == Tag::Box;
        const ShapeRecord shape(records);
        if (!isFinite(shape.size) || !isFinite(shape.offset)) {
            continue;
        }
        json.raw("{");
        isBox ? json.field("box", shape.size) : json.field("circle", Rounded{shape.size.axes[0]});
        if (shape.offset.axes != Vec().axes) {
            json.field("offset", shape.offset);
        }
        json.field("role", roles[static_cast<int>(shape.role)]).close("}");
    }
    json.close("]");
}

inline void writeProps(Json& json, std::string_view records) {
    json.key("props").raw("{");
    while (!records.empty()) {
        const auto tag = unpack<Tag>(records);
        const PropRecord prop(tag, records);
        json.field(prop.name, prop.text).field(prop.name, prop.number);
    }
    json.close("}");
}

/// Writes the traits that differ from those the studio has heard, and notes them as heard. If what
/// it has heard is `stale`, every trait that was set is said again, though it be cleared by now.
inline void writeEntity(Json& json, const EntityRecord& entity, Traits& heard, bool stale) {
    json.raw(R"({"id":)").value(entity.id).raw(R"("p":)").value(entity.position);
    json.field("v", entity.velocity).field("teleport", entity.teleported);
    if (entity.rotation && isFinite(*entity.rotation)) {
        json.field("r", Rounded{*entity.rotation});
    }
    const auto changed = [&](auto trait) {
        const bool differs =
            heard.*trait != entity.traits.*trait || (stale && heard.*trait != Traits().*trait);
        if (differs) {
            heard.*trait = entity.traits.*trait;
        }
        return differs;
    };
    if (changed(&Traits::kind)) {
        json.field("kind", heard.kind);
    }
    if (changed(&Traits::predicted)) {
        json.field("mode", heard.predicted ? "predicted" : "interpolated");
    }
    if (changed(&Traits::shapes)) {
        writeShapes(json, heard.shapes);
    }
    if (changed(&Traits::props)) {
        writeProps(json, heard.props);
    }
    json.close("}");
}

/// By space, then by kind and client: the latest `world` and `relevant`.
using Standing = std::map<std::string, std::map<std::pair<Kind, std::string>, Message>>;

/// Turns messages into lines, and remembers what its studio has heard and missed.
class Stream {
public:
    Stream(const Queue& queue, const Standing& standing) : queue_(queue), standing_(standing) {}

    Json json() { return Json(out_, queue_.decimals); }

    [[nodiscard]] std::string_view unsent() const { return std::string_view(out_).substr(sent_); }
    [[nodiscard]] bool overflows(Kind kind) const {
        return queue_.overflows(kind, unsent().size());
    }

    void markSent(std::size_t count) {
        sent_ += count;
        if (sent_ > out_.size() / 2) {
            out_.erase(0, std::exchange(sent_, 0));
        }
    }

    void watch(const std::vector<std::string>& names) {
        for (auto& [name, space] : spaces_) {
            if (!wants(name) && std::count(names.begin(), names.end(), name) != 0) {
                space.gap.reset();
                space.forget();
            }
        }
        watched_ = names;
    }

    [[nodiscard]] std::uint64_t wantedBits() const {
        // Never 0, which would also silence the messages that belong to no space.
        std::uint64_t bits = watched_ ? 1 : ~0ULL;
        for (std::size_t i = 0; watched_ && i < watched_->size(); ++i) {
            bits |= bitOf((*watched_)[i]);
        }
        return bits;
    }

    /// A `world` or `relevant` must be in the standing messages already.
    void write(const Message& message) {
        if (admits(message)) {
            Space& space = spaces_[message.space];
            if (isSurplus(message, space)) {
                return;
            }
            if (!message.dropped) {
                reportGap(message.space, space);
            }
            const bool isFrame = message.kind == Kind::Frame;
            if (message.dropped || overflows(message.kind) || (isFrame && space.gap)) {
                space.gap = {message.t, (space.gap ? space.gap->frames : 0) + (isFrame ? 1 : 0)};
            } else {
                deliver(message, space);
            }
        }
        if (message.kind == Kind::Close) {
            spaces_.erase(message.space);
        }
    }

    /// Describes everything afresh from here on, for a reader that has heard nothing before.
    void restart() {
        for (auto& [name, space] : spaces_) {
            space.forget();
        }
    }

    /// Says what would otherwise wait for each space's next message.
    void catchUp(double t) {
        for (auto& [name, space] : spaces_) {
            reportGap(name, space);
        }
        for (const auto& [name, messages] : standing_) {
            introduce(name, spaces_[name], t);
        }
    }

private:
    struct Heard {
        Traits traits;
        std::uint64_t frame = 0;
        bool leftOut = false;
        bool stale = false;
    };
    struct Gap {
        double t = 0;
        std::uint64_t frames = 0;
    };
    struct Space {
        bool introduced = false;
        std::optional<Gap> gap;
        std::uint64_t frame = 0;
        std::unordered_map<std::string, Heard> entities;
        std::optional<double> slot; ///< Which 1/`frameRate` of a second had the last frame.

        void forget() {
            introduced = false;
            for (auto& [key, heard] : entities) {
                heard.leftOut = false;
                heard.stale = true;
            }
        }
    };

    [[nodiscard]] bool wants(const std::string& space) const {
        return !watched_ || space.empty() ||
               std::count(watched_->begin(), watched_->end(), space) != 0;
    }

    /// Every `world` goes out, so that a studio that watches one space can offer the others.
    [[nodiscard]] bool admits(const Message& message) const {
        return message.kind == Kind::World || wants(message.space);
    }

    /// A partial frame or a teleport is said only once, so neither is ever one too many.
    bool isSurplus(const Message& frame, Space& space) {
        if (queue_.frameRate <= 0 || frame.kind != Kind::Frame || frame.partial) {
            return false;
        }
        const double slot = std::floor(frame.t * queue_.frameRate);
        bool surplus = std::exchange(space.slot, slot) == slot;
        for (std::string_view rest(frame.body.data(), frame.used); surplus && !rest.empty();) {
            entity_.read(rest);
            surplus = !entity_.teleported;
        }
        return surplus;
    }

    Json begin(const char* type, double t, const std::string& space) {
        return json().raw("{").field("type", type).field("t", t).fieldUnlessEmpty("space", space);
    }

    void writeLine(const Message& message, double t) {
        begin(message.type, t, message.space).raw(message.body).close("}\n");
    }

    void deliver(const Message& message, Space& space) {
        const bool justIntroduced = introduce(message.space, space, message.t);
        if (message.kind == Kind::Frame) {
            writeFrame(message, space);
        } else if (!justIntroduced || message.kind == Kind::Event || message.kind == Kind::Close) {
            writeLine(message, message.t);
        }
    }

    /// Repeats the space's standing messages if the studio needs them, and returns whether it did.
    bool introduce(const std::string& name, Space& space, double t) {
        if (std::exchange(space.introduced, true)) {
            return false;
        }
        if (const auto standing = standing_.find(name); standing != standing_.end()) {
            for (const auto& [key, message] : standing->second) {
                if (admits(message)) {
                    writeLine(message, t);
                }
            }
        }
        return true;
    }

    /// Waits for half the backlog to leave: starting afresh is costly, and would soon fill it.
    void reportGap(const std::string& name, Space& space) {
        if (space.gap && unsent().size() <= queue_.limit / 2) {
            begin("gap", space.gap->t, name).field("frames", space.gap->frames).close("}\n");
            space.gap.reset();
            space.forget();
        }
    }

    void writeFrame(const Message& frame, Space& space) {
        Json line = begin("frame", frame.t, frame.space).field("tick", frame.tick);
        line.raw(frame.partial ? R"("partial":true,"e":[)" : R"("e":[)");
        ++space.frame;
        std::string leftOut;
        for (std::string_view records(frame.body.data(), frame.used); !records.empty();) {
            entity_.read(records);
            Heard& heard = space.entities[entity_.key];
            heard.frame = space.frame;
            if (isFinite(entity_.position) && !isEmpty(entity_.id)) {
                heard.leftOut = false;
                writeEntity(line, entity_, heard.traits, std::exchange(heard.stale, false));
            } else if (!std::exchange(heard.leftOut, true)) {
                heard.traits = {};
                Json(leftOut).value(entity_.id);
            }
        }
        line.close("]}\n");
        if (!leftOut.empty()) {
            begin("mark", frame.t, frame.space)
                .field("text", "Left out for want of an id or a finite position:  " + leftOut)
                .close("}\n");
        }
        for (auto at = space.entities.begin(); !frame.partial && at != space.entities.end();) {
            at = at->second.frame == space.frame ? std::next(at) : space.entities.erase(at);
        }
    }

    const Queue& queue_;
    const Standing& standing_;
    std::optional<std::vector<std::string>> watched_;
    std::map<std::string, Space> spaces_;
    EntityRecord entity_;
    std::string out_;
    std::size_t sent_ = 0;
};

// ---- 5. Sockets, files and the probe's thread ---------------------------------------------------

#ifdef _WIN32
using Handle = SOCKET;
using IoSize = int;
inline constexpr Handle noHandle = INVALID_SOCKET;
inline constexpr int stopSending = SD_SEND;
inline constexpr int listenerOption = SO_EXCLUSIVEADDRUSE;

inline void startSockets() {
    WSADATA data;
    WSAStartup(MAKEWORD(2, 2), &data);
}
inline int lastError() {
    return WSAGetLastError();
}
inline bool mustWait() {
    return lastError() == WSAEWOULDBLOCK;
}
inline void closeHandle(Handle handle) {
    closesocket(handle);
}
inline void makePrivateAndNonBlocking(Handle handle) {
    u_long on = 1;
    ioctlsocket(handle, static_cast<long>(FIONBIO), &on);
    SetHandleInformation(reinterpret_cast<HANDLE>(handle), HANDLE_FLAG_INHERIT, 0);
}
inline int pollHandles(pollfd* handles, std::size_t count, int milliseconds) {
    return WSAPoll(handles, static_cast<ULONG>(count), milliseconds);
}
#else
using Handle = int;
using IoSize = std::size_t;
inline constexpr Handle noHandle = -1;
inline constexpr int stopSending = SHUT_WR;
inline constexpr int listenerOption = SO_REUSEADDR; // A restarted game gets its port back at once.

inline void startSockets() {}
inline int lastError() {
    return errno;
}
inline bool mustWait() {
    return errno == EAGAIN || errno == EINPROGRESS || errno == EINTR;
}
inline void closeHandle(Handle handle) {
    ::close(handle);
}
inline void makePrivateAndNonBlocking(Handle handle) {
    fcntl(handle, F_SETFL, O_NONBLOCK);
    fcntl(handle, F_SETFD, FD_CLOEXEC);
}
inline int pollHandles(pollfd* handles, std::size_t count, int milliseconds) {
    return ::poll(handles, static_cast<nfds_t>(count), milliseconds);
}
#endif

struct SocketAddress {
    sockaddr_storage storage{};
    socklen_t size = sizeof storage;

    sockaddr* data() { return reinterpret_cast<sockaddr*>(&storage); }

    /// Numbers only: looking up a name can block for longer than a game would wait to exit.
    static std::optional<SocketAddress> of(const Address& address) {
        addrinfo hints{};
        hints.ai_flags = AI_NUMERICHOST;
        hints.ai_socktype = SOCK_STREAM;
        addrinfo* found = nullptr;
        const char* host = address.host == "localhost" ? "127.0.0.1" : address.host.c_str();
        if (getaddrinfo(host, std::to_string(address.port).c_str(), &hints, &found) != 0) {
            return std::nullopt;
        }
        SocketAddress result;
        result.size = static_cast<socklen_t>(found->ai_addrlen);
        std::memcpy(&result.storage, found->ai_addr, found->ai_addrlen);
        freeaddrinfo(found);
        return result;
    }
};

class Socket {
public:
    Socket() = default;
    explicit Socket(const SocketAddress& address)
        : Socket(::socket(address.storage.ss_family, SOCK_STREAM, 0)) {}
    explicit Socket(Handle handle) : handle_(handle) {
        if (*this) {
            makePrivateAndNonBlocking(handle_);
            enable(IPPROTO_TCP, TCP_NODELAY); // A pong that waits would skew the clocks.
#ifdef SO_NOSIGPIPE
            enable(SOL_SOCKET, SO_NOSIGPIPE);
#endif
        }
    }
    Socket(Socket&& other) noexcept : handle_(std::exchange(other.handle_, noHandle)) {}
    Socket& operator=(Socket other) noexcept {
        std::swap(handle_, other.handle_);
        return *this;
    }
    ~Socket() {
        if (*this) {
            closeHandle(handle_);
        }
    }

    explicit operator bool() const { return handle_ != noHandle; }
    [[nodiscard]] Handle handle() const { return handle_; }

    [[nodiscard]] bool listenOn(SocketAddress address) const {
        enable(SOL_SOCKET, listenerOption);
        return ::bind(handle_, address.data(), address.size) == 0 && ::listen(handle_, 8) == 0;
    }

    [[nodiscard]] bool beginDial(SocketAddress address) const {
        return ::connect(handle_, address.data(), address.size) == 0 || mustWait();
    }

    /// A call to a local port that nobody listens on can be answered by the caller itself.
    [[nodiscard]] bool reachesAnother() const {
        SocketAddress own = ownAddress();
        SocketAddress other;
        return getpeername(handle_, other.data(), &other.size) == 0 &&
               std::memcmp(own.data(), other.data(), static_cast<std::size_t>(own.size)) != 0;
    }

    /// IPv4 and IPv6 addresses keep the port in the same place.
    [[nodiscard]] std::uint16_t port() const {
        const SocketAddress own = ownAddress();
        sockaddr_in head{};
        std::memcpy(&head, &own.storage, sizeof head);
        return ntohs(head.sin_port);
    }

    /// How much was taken, or nothing if the connection has ended.
    [[nodiscard]] std::optional<std::size_t> send(std::string_view bytes) const {
#ifdef MSG_NOSIGNAL
        constexpr int flags = MSG_NOSIGNAL;
#else
        constexpr int flags = 0;
#endif
        const auto count = ::send(handle_, bytes.data(), static_cast<IoSize>(bytes.size()), flags);
        if (count < 0 && !mustWait()) {
            return std::nullopt;
        }
        return count < 0 ? 0 : static_cast<std::size_t>(count);
    }

    /// False if the connection has ended.
    bool receive(std::string& into) const {
        char bytes[4096];
        const auto count = ::recv(handle_, bytes, sizeof bytes, 0);
        if (count > 0) {
            into.append(bytes, static_cast<std::size_t>(count));
        }
        return count > 0 || (count < 0 && mustWait());
    }

private:
    void enable(int level, int option) const {
        const int on = 1;
        setsockopt(handle_, level, option, reinterpret_cast<const char*>(&on), sizeof on);
    }

    [[nodiscard]] SocketAddress ownAddress() const {
        SocketAddress address;
        getsockname(handle_, address.data(), &address.size);
        return address;
    }

    Handle handle_ = noHandle;
};

/// Lines go to the file and to a spare that began later. When the spare holds a third of the
/// limit it replaces the file, which is so a whole stream at every moment.
class BoundedFile {
public:
    BoundedFile(const std::string& path, std::size_t limit)
        : path_(path), sparePath_(path + ".next"), limit_(limit) {
        open("wb");
    }
    BoundedFile(const BoundedFile&) = delete;
    BoundedFile& operator=(const BoundedFile&) = delete;
    ~BoundedFile() {
        if (spare_) {
            spare_.reset();
            std::remove(sparePath_.c_str());
        }
    }

    explicit operator bool() const { return file_ && spare_; }
    [[nodiscard]] bool partIsFull() const { return partBytes_ >= limit_ / 3; }

    bool write(std::string_view lines) {
        partBytes_ += lines.size();
        return put(file_, lines) && put(spare_, lines);
    }

    bool beginPart(std::string_view hello) {
        file_.reset();
        spare_.reset();
        partBytes_ = 0;
#ifdef _WIN32
        std::remove(path_.c_str()); // Windows renames onto no file that exists.
#endif
        return std::rename(sparePath_.c_str(), path_.c_str()) == 0 && open("ab") &&
               put(spare_, hello);
    }

private:
    struct Closer {
        void operator()(std::FILE* file) const { std::fclose(file); }
    };
    using File = std::unique_ptr<std::FILE, Closer>;

    bool open(const char* mode) {
        file_.reset(std::fopen(path_.c_str(), mode));
        spare_.reset(file_ ? std::fopen(sparePath_.c_str(), "wb") : nullptr);
        return static_cast<bool>(*this);
    }

    static bool put(const File& file, std::string_view bytes) {
        return file && std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size() &&
               std::fflush(file.get()) == 0;
    }

    std::string path_;
    std::string sparePath_;
    std::size_t limit_;
    std::size_t partBytes_ = 0;
    File file_;
    File spare_;
};

/// Takes as long wherever the two differ, so that timing does not give the token away.
inline bool sameSecret(std::string_view given, std::string_view secret) {
    int difference = given.size() == secret.size() ? 0 : 1;
    for (std::size_t i = 0; i < given.size(); ++i) {
        difference |= given[i] ^ secret[i % secret.size()];
    }
    return difference == 0;
}

/// The probe's thread: finds studios, answers them, and sends each its stream.
class Worker {
public:
    /// Dials `address` unless it is given a listener.
    Worker(Queue& queue, Options options, const SocketAddress& address, Socket listener)
        : queue_(queue), options_(std::move(options)), address_(address),
          listener_(std::move(listener)) {}

    /// The file stands in for a studio that is there from the start.
    Worker(Queue& queue, Options options, std::unique_ptr<BoundedFile> file)
        : queue_(queue), options_(std::move(options)), file_(std::move(file)) {
        studios_.push_back({Socket(), {queue_, standing_}});
        greet(studios_.back());
    }

    void run() noexcept {
        while (queue_.running) {
            if (!guarded([&] { step(); })) {
                studios_.clear(); // A line may be half written. They start afresh on return.
            }
        }
        queue_.wanted = 0;
        guarded([&] { finish(); });
        file_.reset();
    }

private:
    using Clock = std::chrono::steady_clock;
    using Milliseconds = std::chrono::milliseconds;

    static constexpr std::size_t mostStudios = 8;
    static constexpr std::size_t longestRequest = 1U << 16U;
    static constexpr Milliseconds redialPause{250};
    static constexpr Milliseconds patience{3000}; ///< For a call's answer, and for a token.
    static constexpr Milliseconds settling{100};
    static constexpr Milliseconds farewell{200};

    struct Studio {
        Socket socket;
        Stream stream;
        Clock::time_point since = Clock::now();
        std::string input{};
        bool greeted = false;
    };

    void step() {
        wait();
        if (!file_) {
            listener_ ? accept() : dial();
        }
        forward();
        studios_.remove_if([&](Studio& studio) {
            return file_ ? !save(studio) : !answer(studio) || !flush(studio);
        });
        std::uint64_t wanted = 0;
        for (Studio& studio : studios_) {
            wanted |= studio.greeted ? studio.stream.wantedBits() : 0;
            // A running game's next message comes sooner, and gives a time that is in order.
            if (studio.greeted && Clock::now() > studio.since + settling) {
                studio.stream.catchUp(options_.clock());
            }
        }
        queue_.wanted = wanted;
    }

    /// Looks at the queue on a timer, since waking this thread would cost the game a system call.
    void wait() {
        std::vector<pollfd> handles;
        const auto await = [&](const Socket& socket, int events) {
            if (socket) {
                handles.push_back({socket.handle(), static_cast<short>(events), 0});
            }
        };
        await(listener_, POLLIN);
        await(call_, POLLOUT);
        for (const Studio& studio : studios_) {
            await(studio.socket, POLLIN | (studio.stream.unsent().empty() ? 0 : POLLOUT));
        }
        const int milliseconds = studios_.empty() ? 25 : 4;
        if (handles.empty() || pollHandles(handles.data(), handles.size(), milliseconds) < 0) {
            std::this_thread::sleep_for(Milliseconds(milliseconds));
        }
    }

    void accept() {
        Socket socket(::accept(listener_.handle(), nullptr, nullptr));
        if (socket && studios_.size() < mostStudios) {
            studios_.push_back({std::move(socket), {queue_, standing_}});
            if (options_.token.empty()) {
                greet(studios_.back());
            }
        }
    }

    void dial() {
        if (call_) {
            pollfd call{call_.handle(), POLLOUT, 0};
            if (pollHandles(&call, 1, 0) > 0 || Clock::now() > calledAt_ + patience) {
                if (Socket socket = std::move(call_); socket.reachesAnother()) {
                    studios_.push_back({std::move(socket), {queue_, standing_}});
                    greet(studios_.back());
                }
                call_ = {};
            }
        } else if (studios_.empty() && Clock::now() > calledAt_ + redialPause) {
            calledAt_ = Clock::now();
            Socket socket(address_);
            call_ = socket.beginDial(address_) ? std::move(socket) : Socket();
        }
    }

    void greet(Studio& studio) {
        Json json = studio.stream.json();
        if (!listener_ && !file_ && !options_.token.empty()) {
            json.raw(R"({"type":"auth")").field("token", options_.token).close("}\n");
        }
        writeHello(json);
        studio.greeted = true;
        studio.since = Clock::now();
        queue_.wanted = ~0ULL;
    }

    void writeHello(Json json) const {
        const std::chrono::duration<double> unixTime =
            std::chrono::system_clock::now().time_since_epoch();
        const char* role = options_.role == Role::Server ? "server" : "client";
        json.raw(R"({"type":"hello","v":1)")
            .raw(file_ ? "" : R"("pong":true)")
            .field("role", role)
            .field("name", options_.name.empty() ? role : options_.name)
            .fieldUnlessEmpty("game", options_.game)
            .fieldUnlessEmpty("build", options_.build)
            .fieldUnlessEmpty("up", options_.up)
            .field("epoch", unixTime.count() - options_.clock())
            .field("tick_rate", options_.tickRate)
            .field("interp_delay", options_.interpDelay)
            .field("run", run_)
            .close("}\n");
    }

    void forward() {
        const bool whole = queue_.drain([&](const Message& message) {
            if (message.kind == Kind::Close) {
                standing_.erase(message.space);
            } else if (outlasts(message.kind)) {
                standing_[message.space][{message.kind, message.client}] = message;
            }
            for (Studio& studio : studios_) {
                if (studio.greeted) {
                    studio.stream.write(message);
                }
            }
            if (file_ && !studios_.empty() && !save(studios_.front())) {
                studios_.clear();
            }
        });
        if (!whole) {
            studios_.clear();
        }
    }

    /// Whether the file can still be written.
    bool save(Studio& studio) {
        Stream& stream = studio.stream;
        const std::string_view lines = stream.unsent();
        if (lines.empty()) {
            return true;
        }
        const bool written = file_->write(lines);
        stream.markSent(lines.size());
        if (!written || !file_->partIsFull()) {
            return written;
        }
        std::string hello;
        writeHello(Json(hello));
        stream.restart();
        studio.since = Clock::now();
        return file_->beginPart(hello);
    }

    /// This and the two below return whether to keep the connection.
    bool answer(Studio& studio) {
        if (!studio.socket.receive(studio.input)) {
            return false;
        }
        for (std::size_t end = 0; (end = studio.input.find('\n')) != std::string::npos;) {
            const std::string_view line(studio.input.data(), end);
            if (line.find_first_not_of(" \t\r") < end && !obey(studio, line)) {
                return false;
            }
            studio.input.erase(0, end + 1);
        }
        return studio.input.size() <= longestRequest &&
               (studio.greeted || Clock::now() < studio.since + patience);
    }

    bool obey(Studio& studio, std::string_view line) {
        if (line.find('{') == std::string_view::npos) {
            return false; // Not a studio. A web page, perhaps.
        }
        Request request(line);
        const std::string type = request.one("type");
        if (!studio.greeted) {
            if (type == "auth" && sameSecret(request.one("token"), options_.token)) {
                greet(studio);
            }
        } else if (type == "watch") {
            studio.stream.watch(request.all("spaces"));
        } else if (type == "ping" && !studio.stream.overflows(Kind::Event)) {
            const std::string digits = request.one("n");
            std::int64_t n = 0;
            std::from_chars(digits.data(), digits.data() + digits.size(), n);
            Json json = studio.stream.json();
            json.raw(R"({"type":"pong")").field("n", n).field("t", options_.clock()).close("}\n");
        }
        return studio.greeted;
    }

    static bool flush(Studio& studio) {
        if (studio.stream.unsent().empty()) {
            return true;
        }
        const auto count = studio.socket.send(studio.stream.unsent());
        studio.stream.markSent(count.value_or(0));
        return count.has_value();
    }

    /// Lets each studio hang up first: closing with a ping unread would lose the stream's end.
    void finish() {
        const auto deadline = Clock::now() + farewell;
        listener_ = {};
        call_ = {};
        studios_.remove_if([](const Studio& studio) { return !studio.greeted; });
        forward();
        if (file_ && !studios_.empty()) {
            studios_.front().stream.catchUp(options_.clock());
            save(studios_.front());
            return;
        }
        while (!studios_.empty() && Clock::now() < deadline) {
            studios_.remove_if([&](Studio& studio) {
                studio.stream.catchUp(options_.clock());
                if (studio.stream.unsent().empty()) {
                    ::shutdown(studio.socket.handle(), stopSending);
                }
                studio.input.clear();
                return !flush(studio) || !studio.socket.receive(studio.input);
            });
            std::this_thread::sleep_for(Milliseconds(1));
        }
    }

    Queue& queue_;
    Options options_;
    SocketAddress address_;
    Socket listener_;
    Socket call_;
    std::unique_ptr<BoundedFile> file_;
    Clock::time_point calledAt_ = Clock::now() - patience;
    std::string run_ = std::to_string(std::chrono::system_clock::now().time_since_epoch().count());
    Standing standing_;
    std::list<Studio> studios_;
};

} // namespace seedscope::probe::detail

// ---- 6. The definitions of part 1 ---------------------------------------------------------------

namespace seedscope::probe {

inline Frame::Frame(detail::Queue& queue, std::unique_ptr<detail::Message> message) noexcept
    : queue_(queue), message_(std::move(message)) {
    if (message_ && !message_->dropped) {
        cursor_ = message_->body.data();
        end_ = cursor_ + message_->body.size();
    }
}

inline Frame::~Frame() {
    if (message_) {
        message_->used = *this ? static_cast<std::size_t>(cursor_ - message_->body.data()) : 0;
        queue_.push(std::move(message_));
    }
}

template <class... Parts>
inline Entity Frame::record(detail::Tag tag, const Parts&... parts) noexcept {
    const std::size_t size = (detail::mostBytes(tag) + ... + detail::mostBytes(parts));
    if (size <= static_cast<std::size_t>(end_ - cursor_) || (*this && grow(size))) {
        char* to = detail::pack(cursor_, tag);
        ((to = detail::pack(to, parts)), ...);
        cursor_ = to;
    }
    return Entity(*this);
}

inline bool Frame::grow(std::size_t bytes) noexcept {
    std::string& body = message_->body;
    const auto used = static_cast<std::size_t>(cursor_ - body.data());
    message_->dropped = !detail::guarded([&] { body.resize(2 * (used + bytes) + 1024); });
    cursor_ = message_->dropped ? nullptr : body.data() + used;
    end_ = message_->dropped ? nullptr : body.data() + body.size();
    return !message_->dropped;
}

inline Entity Frame::entity(const Id& id, const Vec& position) noexcept {
#ifdef __GNUC__
    __builtin_prefetch(end_ - cursor_ > 2048 ? cursor_ + 2048 : cursor_, 1);
#endif
    return record(detail::Tag::Entity, id, position);
}

inline Entity Entity::kind(std::string_view kind) noexcept {
    return frame_->record(detail::Tag::Kind, kind);
}

inline Entity Entity::velocity(const Vec& velocity) noexcept {
    return frame_->record(detail::Tag::Velocity, velocity);
}

inline Entity Entity::rotation(double radians) noexcept {
    return frame_->record(detail::Tag::Rotation, radians);
}

inline Entity Entity::predicted(bool predicted) noexcept {
    return predicted ? frame_->record(detail::Tag::Predicted) : *this;
}

inline Entity Entity::teleported(bool teleported) noexcept {
    return teleported ? frame_->record(detail::Tag::Teleported) : *this;
}

inline Entity Entity::box(double width, double height, ShapeRole role, const Vec& offset) noexcept {
    return frame_->record(detail::Tag::Box, role, Vec(width, height), offset);
}

inline Entity Entity::circle(double radius, ShapeRole role, const Vec& offset) noexcept {
    return frame_->record(detail::Tag::Circle, role, Vec(radius, radius), offset);
}

inline Entity Entity::prop(std::string_view name, double value) noexcept {
    return frame_->record(detail::Tag::NumberProp, name, value);
}

inline Entity Entity::prop(std::string_view name, std::string_view value) noexcept {
    return frame_->record(detail::Tag::TextProp, name, value);
}

inline Moment::operator bool() const noexcept {
    const std::uint64_t wanted = queue_->wanted;
    return wanted != 0 && (wanted & detail::bitOf(space_)) != 0 && detail::isFinite(t_);
}

inline Frame Moment::openFrame(std::optional<std::int64_t> tick, bool partial) const noexcept {
    auto message = *this ? queue_->open(detail::Kind::Frame, t_, space_) : nullptr;
    if (message) {
        message->tick = tick;
        message->partial = partial;
    }
    return {*queue_, std::move(message)};
}

inline Frame Moment::frame(std::optional<std::int64_t> tick) const noexcept {
    return openFrame(tick, false);
}

inline Frame Moment::partialFrame(std::optional<std::int64_t> tick) const noexcept {
    return openFrame(tick, true);
}

template <class Fill>
void Moment::post(detail::Kind kind, const char* type, const Fill& fill,
                  std::string_view client) const noexcept {
    const bool kept = detail::outlasts(kind) && queue_->running && detail::isFinite(t_);
    auto message = kept || *this ? queue_->open(kind, t_, space_) : nullptr;
    const auto write = [&] {
        detail::Json json(message->body, queue_->decimals);
        fill(json);
        message->type = type;
        message->client = client;
        message->used = message->body.size();
    };
    if (message && (message->dropped || detail::guarded(write))) {
        queue_->push(std::move(message));
    }
}

inline void Moment::correction(const Id& id, const Vec& from, const Vec& to,
                               std::optional<std::int64_t> sequence) const noexcept {
    if (!detail::isEmpty(id) && detail::isFinite(from) && detail::isFinite(to)) {
        post(detail::Kind::Event, "correction", [&](detail::Json& json) {
            json.field("id", id).field("from", from).field("to", to).field("seq", sequence);
        });
    }
}

inline void Moment::hit(const Hit& hit) const noexcept {
    if (detail::isEmpty(hit.id) || detail::isEmpty(hit.by) || detail::isEmpty(hit.target)) {
        return;
    }
    post(detail::Kind::Event, "hit", [&](detail::Json& json) {
        json.field("id", hit.id).field("by", hit.by).field("target", hit.target);
        json.field("accepted", hit.accepted).field("rewound_to", hit.rewoundTo);
    });
}

inline void Moment::net(const Net& net) const noexcept {
    post(detail::Kind::Event, "net", [&](detail::Json& json) {
        json.field("rtt", net.rtt).field("loss", net.loss);
        json.field("bytes_in", net.bytesIn).field("bytes_out", net.bytesOut);
        if (net.snapshot) {
            constexpr const char* arrivals[] = {"ok", "late", "lost"};
            json.field("snapshot", arrivals[static_cast<int>(*net.snapshot)]);
        }
    });
}

template <class Counters>
void Moment::counters(const Counters& counters) const noexcept {
    post(detail::Kind::Event, "counters", [&](detail::Json& json) {
        json.key("values").raw("{");
        for (const auto& [name, value] : counters) {
            json.field(name, static_cast<double>(value));
        }
        json.close("}");
    });
}

inline void Moment::draw(std::string_view channel, const Drawing& drawing) const noexcept {
    post(detail::Kind::Event, "draw", [&](detail::Json& json) {
        json.field("channel", channel).key("lines").raw("[");
        for (const std::vector<Vec>& line : drawing.lines) {
            json.raw("[");
            for (const Vec& point : line) {
                if (detail::isFinite(point)) {
                    json.value(point);
                }
            }
            json.close("]");
        }
        json.close("]").key("labels").raw("[");
        for (const Label& label : drawing.labels) {
            if (detail::isFinite(label.position)) {
                json.raw("{").field("p", label.position).field("text", label.text).close("}");
            }
        }
        json.close("]");
    });
}

inline void Moment::mark(std::string_view text, const std::optional<Vec>& position,
                         std::string_view base64Png) const noexcept {
    post(detail::Kind::Event, "mark", [&](detail::Json& json) {
        json.field("text", text).field("p", position).fieldUnlessEmpty("image", base64Png);
    });
}

inline void Moment::suspend() const noexcept {
    post(detail::Kind::Event, "suspend", [](detail::Json&) {});
}

inline void Moment::resume() const noexcept {
    post(detail::Kind::Event, "resume", [](detail::Json&) {});
}

inline void Moment::world(const World& world) const noexcept {
    post(detail::Kind::World, "world", [&](detail::Json& json) {
        json.fieldUnlessEmpty("level", world.level).fieldUnlessEmpty("recipe", world.recipe);
        json.fieldUnlessEmpty("digest", world.digest);
        // As text, because many readers round numbers of more than 53 bits.
        json.fieldUnlessEmpty("seed", world.seed ? std::to_string(*world.seed) : "");
        json.field("tile_size", world.tileSize).field("origin", world.origin);
        if (world.rows.empty()) {
            return;
        }
        json.key("grid").raw(R"({"name":"tiles","kind":"grid")");
        json.field("width", world.rows[0].size()).field("height", world.rows.size());
        json.key("rows").raw("[");
        for (const std::string& row : world.rows) {
            json.value(row);
        }
        json.close("]").key("legend").raw("{");
        for (const TileKind& tile : world.legend) {
            json.key({&tile.symbol, 1}).raw("{");
            json.field("name", tile.name).field("walkable", tile.walkable).close("}");
        }
        json.close("}}");
    });
}

template <class Ids>
void Moment::relevant(std::string_view client, const Ids& ids) const noexcept {
    const auto fill = [&](detail::Json& json) {
        json.field("client", client).key("ids").raw("[");
        for (const auto& id : ids) {
            json.value(Id(id));
        }
        json.close("]");
    };
    post(detail::Kind::Relevant, "relevant", fill, client);
}

inline void Moment::close() const noexcept {
    post(detail::Kind::Close, "frame", [](detail::Json& json) { json.raw(R"("e":[])"); });
}

inline Probe::Probe() : queue_(std::make_unique<detail::Queue>()) {}

inline Probe::~Probe() {
    stop();
}

template <class... Link>
void Probe::launch(Options options, Link&&... link) {
    options.clock = options.clock ? options.clock : [this] { return time(); };
    queue_->limit = options.queueBytes;
    queue_->decimals = std::clamp(options.decimals, 0, detail::mostDecimals);
    queue_->frameRate = detail::isFinite(options.frameRate) ? options.frameRate : 0;
    auto worker = std::make_unique<detail::Worker>(*queue_, options, std::forward<Link>(link)...);
    queue_->running = true;
    thread_ = std::thread([owned = std::move(worker)] { owned->run(); });
}

inline Recording Probe::record(const Options& options, const std::string& path) noexcept {
    stop();
    Recording recording;
    const auto attempt = [&] {
        auto file = std::make_unique<detail::BoundedFile>(path, options.fileBytes);
        if (*file) {
            launch(options, std::move(file));
        } else {
            recording.error = "cannot write " + path + ": " +
                              std::generic_category().message(errno) +
                              ". Choose a folder that exists and may be written";
        }
    };
    if (!detail::guarded(attempt)) {
        stop();
        recording.error = "no resources";
    }
    return recording;
}

inline Started Probe::dial(const Options& options, const Address& studio) noexcept {
    return start(options, studio, false);
}

inline Started Probe::listen(const Options& options, const Address& address) noexcept {
    return start(options, address, true);
}

inline Started Probe::start(const Options& options, const Address& address, bool listens) noexcept {
    stop();
    Started started;
    const auto attempt = [&] {
        detail::startSockets();
        const std::string place = address.host + ":" + std::to_string(address.port);
        const auto resolved = detail::SocketAddress::of(address);
        if (!resolved || (!listens && address.port == 0)) {
            started.error = "cannot use " + place + ": give the address in numbers, and a port, " +
                            "such as 127.0.0.1:7471";
            return;
        }
        const bool loopback = address.host.rfind("127.", 0) == 0 || address.host == "::1" ||
                              address.host == "localhost";
        if (listens && !loopback && options.token.empty()) {
            started.error = "cannot listen on " + place + " without a token: anyone who can " +
                            "reach it would see where everyone is";
            return;
        }
        detail::Socket listener = listens ? detail::Socket(*resolved) : detail::Socket();
        if (listens && !(listener && listener.listenOn(*resolved))) {
            const std::string cause = std::system_category().message(detail::lastError());
            started.error = "cannot listen on " + place + ": " + cause +
                            ". Choose another port, or 0 for a free one";
            return;
        }
        const std::uint16_t port = listens ? listener.port() : address.port;
        launch(options, *resolved, std::move(listener));
        started.port = port;
    };
    if (!detail::guarded(attempt)) {
        queue_->running = false;
        started.error = "no resources"; // Short enough to need no memory.
    }
    return started;
}

inline void Probe::stop() noexcept {
    queue_->running = false;
    if (thread_.joinable()) {
        thread_.join();
    }
    queue_->wanted = 0;
}

inline double Probe::time() const noexcept {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - origin_).count();
}

inline Moment Probe::now(std::string_view space) const noexcept {
    return at(time(), space);
}

inline Moment Probe::at(double t, std::string_view space) const noexcept {
    return {*queue_, t, space};
}

} // namespace seedscope::probe
