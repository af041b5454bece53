#include "app/studio/debug/address_dialog.h"
#include "app/studio/debug/debug_workspace.h"
#include "app/studio/design/design_workspace.h"
#include "app/studio/explore/explore_workspace.h"
#include "app/studio/main_window.h"
#include "genlib/generators/registry.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QFileInfo>
#include <QTimer>

#include <fmt/core.h>

namespace {

constexpr int badUsage = 2;

int refuse(const QString& message) {
    fmt::print(stderr, "seedscope-studio: {}\n", message.toStdString());
    return badUsage;
}

/// Files are read and diagnosed first, however long that takes.
void screenshotLater(seedscope::MainWindow& window, const seedscope::DebugWorkspace& debug,
                     const QString& file, int milliseconds) {
    QTimer::singleShot(milliseconds, &window, [&window, &debug, file] {
        constexpr int pollMilliseconds = 50;
        if (debug.isBusyWithFiles() || window.isBusyWithFiles()) {
            screenshotLater(window, debug, file, pollMilliseconds);
        } else {
            QApplication::exit(window.grab().save(file, "PNG") ? 0
                                                               : refuse("cannot write " + file));
        }
    });
}

/// A person reads the banner; a script that wants a screenshot reads the exit status.
int statusOf(const seedscope::Result<void>& opened, const QCommandLineParser& options) {
    const int status = opened ? 0 : refuse(QString::fromStdString(opened.error().message));
    return options.isSet("screenshot") ? status : 0;
}

bool isLive(const QCommandLineParser& options) {
    return options.isSet("listen") || options.isSet("attach") || options.isSet("demo");
}

seedscope::Result<void> startSession(seedscope::DebugSession& session,
                                     const QCommandLineParser& options) {
    SEEDSCOPE_TRY(access,
                  seedscope::accessFrom(options.value("token"), options.values("allow-origin")));
    SEEDSCOPE_CHECK(session.setAccess(access));
    SEEDSCOPE_CHECK(seedscope::within("--rules", session.useRules(options.value("rules"))));
    if (options.isSet("listen")) {
        SEEDSCOPE_CHECK(seedscope::within("--listen", session.listen(options.value("listen"))));
    }
    for (const QString& address : options.values("attach")) {
        SEEDSCOPE_CHECK(seedscope::within("--attach", session.attach(address)));
    }
    if (options.isSet("demo")) {
        session.startDemo();
    }
    return {};
}

} // namespace

int main(int argc, char** argv) {
    if (argc == 2 && (argv[1] == std::string_view("--help") || argv[1] == std::string_view("-h"))) {
        qputenv("QT_QPA_PLATFORM", "offscreen"); // help needs no display
    }
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("Seedscope");
    QApplication::setApplicationName("seedscope-studio");

    QCommandLineParser options;
    options.setApplicationDescription("Tunes world generators, and shows what a game's peers see.");
    const QCommandLineOption help = options.addHelpOption();
    options.addPositionalArgument("source",
                                  "A .recipe file, a seed link or a generator's name; or a "
                                  ".seedcap, a folder of them, or the .jsonl streams of one game.",
                                  "[FILE|LINK]...");
    options.addOptions({
        {"attach", "Dial a game's probe. Give it once for each peer.", "HOST:PORT"},
        {"listen", "Wait for probes to dial in, on loopback unless HOST is given.", "[HOST:]PORT"},
        {"token",
         "The secret that both ends share, needed off loopback (default: $SEEDSCOPE_TOKEN). It is "
         "never stored.",
         "TOKEN"},
        {"allow-origin", "Let a web page from there connect. Give it once for each.", "ORIGIN"},
        {"rules", "What to ignore and accept, as for seedscope diagnose.", "FILE"},
        {"demo", "Run a small game with bots, and attach to it."},
        {"screenshot", "Save a picture of the window, then quit.", "OUT.png"},
        {"after", "How long to wait before the screenshot.", "SECONDS", "1"},
    });
    if (!options.parse(QApplication::arguments())) {
        return refuse(options.errorText() + " Try --help.");
    }
    if (options.isSet(help)) {
        options.showHelp();
    }
    bool isNumber = false;
    const double after = options.value("after").toDouble(&isNumber);
    if (!isNumber || std::isnan(after) || after < 0 || after > 86400) {
        return refuse("--after takes a number of seconds from 0 to 86400.");
    }

    QStringList recordings;
    QStringList sources;
    for (const QString& source : options.positionalArguments()) {
        // A folder named `rooms` does not hide the generator.
        const bool isFolder =
            QFileInfo(source).isDir() && !seedscope::findGenerator(source.toStdString());
        (isFolder || seedscope::isRecording(source) ? recordings : sources) << source;
    }
    if (!recordings.empty() && isLive(options)) {
        return refuse("the studio shows one run at a time. Give either " + recordings.front() +
                      " or --listen, --attach and --demo.");
    }

    seedscope::MainWindow window;
    auto* design = new seedscope::DesignWorkspace;
    window.addWorkspace(design);
    window.addWorkspace(new seedscope::ExploreWorkspace(*design));
    for (const QString& source : sources) {
        if (const int status = statusOf(design->open(source), options); status != 0) {
            return status;
        }
    }
    auto* debug =
        new seedscope::DebugWorkspace(QApplication::applicationDirPath() + "/seedscope-sandbox");
    window.addWorkspace(debug);
    if (const auto started = startSession(debug->session(), options); !started) {
        return refuse(QString::fromStdString(started.error().message));
    }
    if (isLive(options)) {
        window.showWorkspace(debug);
    } else if (!recordings.empty()) {
        if (const int status = statusOf(window.open(recordings), options); status != 0) {
            return status;
        }
    }
    if (sources.size() == 1 || (sources.empty() && !recordings.empty())) {
        design->forgetHistory();
    }
    int failure = 0;
    QObject::connect(&debug->session(), &seedscope::DebugSession::failed, [&](const QString& why) {
        const int status = refuse(why);
        failure = options.isSet("screenshot") ? status : 0;
    });
    window.show();
    if (options.isSet("screenshot")) {
        screenshotLater(window, *debug, options.value("screenshot"),
                        static_cast<int>(after * 1000));
    }
    const int status = QApplication::exec();
    return std::max(status, failure);
}
