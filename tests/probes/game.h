#pragma once

#include <QMap>
#include <QProcess>
#include <QTemporaryDir>

namespace seedscope::test {

/// A path from the root of the repository.
QString source(const QString& path);

/// Compiles a Java or C# file together with its probe, and returns the command that runs it.
QStringList compile(const QString& file, const QString& intoFolder);

/// A real process whose output can be waited for. It is killed if it outlives the test.
class Program {
public:
    using Settings = QMap<QString, QVariant>;

    Program() = default;
    Program(const Program&) = delete;
    ~Program();

    void start(const QStringList& command, const Settings& environment = {});
    void signal(int number) const;

    [[nodiscard]] bool says(const QString& text);
    /// Whether it exits with status 0 in time.
    [[nodiscard]] bool ends(int milliseconds = patience);
    [[nodiscard]] const QString& output();
    [[nodiscard]] QString file(const QString& name) const { return folder_.filePath(name); }

    static constexpr int patience = 30'000;

private:
    QTemporaryDir folder_;
    QProcess process_;
    QString output_;
};

/// One of the programs in games/, which all do the same. Each reports before it starts its probe,
/// prints whether that was "wanted", waits to be heard, plays, prints "ending" and its probe's
/// error, and stops. Its environment steers it:
///
///     PLAY          "values" or "badValues", whose lines are in expected/; or "crowd"
///     PORT, FILE    where to report
///     LINK          in JavaScript, "ws" for WebSocket, or "page" for that with no Node in sight
///     TOKEN, FRAME_RATE, QUEUE_BYTES, FILE_BYTES    the probe's options
///     IMPATIENT     plays though nobody listens
///     FORGETS_STOP  just ends
///
/// A crowd has a `world`, a `relevant`, and two entities at x = tick, with 64 ticks to a second of
/// `t`. The first is a monster that teleports on tick 5. The second is predicted until tick 200,
/// and has a prop that names the tick. Each tick is printed.
///
///     TICKS         how many, unless it goes on until `finish`
///     PADDING       lengthens the prop
///     SPACES        plays in both "a" and "b"
class Game : public Program {
public:
    Game(const QStringList& command, Settings settings);

    [[nodiscard]] bool reaches(int tick) { return says(QString("tick %1\n").arg(tick)); }
    [[nodiscard]] int tick();
    /// Ends a crowd, and returns whether the game then exits well.
    [[nodiscard]] bool finish();
};

} // namespace seedscope::test
