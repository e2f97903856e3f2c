"""Real IRC servers on loopback: InspIRCd with Anope (TLS, SASL, accounts), and ngircd (none of them).

with InspIRCd() as server:
    stack.start_adapter("irc", **server.settings("#cards"))
    ann = server.client("ann", "#cards", account=True)
    ann.wait_for_bot()
    ann.say("!new blackjack")
    ann.hear("!join")
"""

import os
import pwd
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

from tests.support.irc_client import BOT, IrcClient
from tests.support.processes import Process, free_port, need, wait_for

PASSWORD = "correct-horse-battery"

_INSPIRCD = """
<server name="irc.test" description="Test" network="Test" id="1AB">
<admin name="Test" nick="test" email="test@irc.test">
<path configdir="{folder}" datadir="{folder}" logdir="{folder}" runtimedir="{folder}">
<bind address="127.0.0.1" port="{port}" type="clients">
<bind address="127.0.0.1" port="{tls_port}" type="clients" sslprofile="tls">
<bind address="127.0.0.1" port="{link_port}" type="servers">
<sslprofile name="tls" provider="gnutls" certfile="{folder}/cert.pem" keyfile="{folder}/key.pem"
    dhfile="{folder}/dh.pem" requestclientcert="no">
<connect allow="*" resolvehostnames="no" useident="no" localmax="500" globalmax="500" pingfreq="600"
    timeout="120" threshold="100000" commandrate="100000000" recvq="1M" hardsendq="16M" softsendq="16M">
<dns server="127.0.0.1" timeout="1">
<options casemapping="rfc1459">
<performance clonesonconnect="no" timeskipwarn="0">
<link name="services.test" ipaddr="127.0.0.1" port="{link_port}" allowmask="127.0.0.1"
    sendpass="link" recvpass="link">
<uline server="services.test" silent="yes">
<sasl target="services.test" requiressl="no">
<chanhistory bots="yes">
<class name="cloaks" commands="CHGHOST">
<type name="Clerk" classes="cloaks">
<oper name="clerk" password="clerk" host="*@127.0.0.1" type="Clerk">
"""
_MODULES = (
    "botmode callerid cap chanhistory chghost hidechans ircv3 ircv3_accounttag ircv3_chghost ircv3_ctctags "
    "ircv3_msgid namesx sasl services_account spanningtree ssl_gnutls"
)
_ANOPE = """
uplink {{ host = "127.0.0.1"; port = {link_port}; password = "link"; }}
serverinfo {{ name = "services.test"; description = "Services"; pid = "{folder}/anope.pid"; motd = "motd"; }}
networkinfo {{ networkname = "Test"; nicklen = 30; userlen = 10; hostlen = 64; chanlen = 64; }}
options {{ casemap = "rfc1459"; seed = 1; readtimeout = 1s; warningtimeout = 4h
    timeoutcheck = 1s; retrywait = 1s; }}
service {{ nick = "NickServ"; user = "services"; host = "services.test"; gecos = "Accounts"; }}
module {{ name = "inspircd3"; }}
module {{ name = "enc_sha256"; }}
module {{ name = "m_sasl"; }}
module {{ name = "nickserv"; client = "NickServ"; forceemail = no; regdelay = 0s
    nonicknameownership = yes; }}
module {{ name = "ns_register"; registration = "none"; }}
module {{ name = "ns_identify"; }}
command {{ service = "NickServ"; name = "REGISTER"; command = "nickserv/register"; }}
command {{ service = "NickServ"; name = "IDENTIFY"; command = "nickserv/identify"; }}
"""
_NGIRCD = """
[Global]
Name = irc.test
Info = Test
Listen = 127.0.0.1
Ports = {port}
MotdPhrase = Test
Password = {password}
[Limits]
MaxConnectionsIP = 0
MaxJoins = 0
MaxPenaltyTime = 0
PingTimeout = 600
[Options]
DNS = no
Ident = no
PAM = no
IncludeDir = {folder}/none
"""


def _program(name):
    path = shutil.which(name, path=f"{os.environ.get('PATH', '')}:/usr/sbin:/usr/local/sbin")
    need(path, name)
    return path


class _Server:
    def __init__(self):
        self.port = free_port()
        self._processes = []
        self._clients = []

    def __enter__(self):
        # Not under tmp_path, which the ordinary user that runs the server could not enter.
        self.folder = Path(tempfile.mkdtemp(prefix="cardtable-irc-"))
        try:
            self._configure()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        self.kill()
        shutil.rmtree(self.folder)

    def kill(self):
        while self._clients:
            self._clients.pop().close()
        while self._processes:
            self._processes.pop().kill()

    def drop_clients(self):
        """Frees their nicks, for the next test on the same server."""
        while self._clients:
            self._clients.pop().quit()

    def settings(self, *channels):
        """For `stack.start_adapter`: no TLS, no login and no pacing."""
        return {
            "irc_url": f"irc://127.0.0.1:{self.port}",
            "irc_nick": BOT,
            "irc_channels": ",".join(channels),
            "irc_line_delay": "0",
        }

    def client(self, nick, channel=None, **options):
        """A person on the server. With `user`, several can share one user@host."""
        self._clients.append(client := IrcClient(self.port, nick, **options))
        if channel:
            client.join(channel)
        return client

    def _run(self, *argv):
        owner = {}
        if os.geteuid() == 0:
            nobody = pwd.getpwnam("nobody")
            owner = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            for path in (self.folder, *self.folder.iterdir()):
                os.chown(path, nobody.pw_uid, nobody.pw_gid)
        log_path = self.folder / f"{Path(argv[0]).name}.log"
        self._processes.append(Process(argv, log_path=log_path, cwd=self.folder, **owner))

    def _wait(self, ready, what):
        def check():
            for process in self._processes:
                assert process.running, process.log
            return ready()

        wait_for(check, what)

    def _listens(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


class Ngircd(_Server):
    def __init__(self, password=""):
        super().__init__()
        self._password = password

    def _configure(self):
        text = _NGIRCD.format(port=self.port, folder=self.folder, password=self._password)
        (self.folder / "ngircd.conf").write_text(text)

    def start(self):
        self._run(_program("ngircd"), "--nodaemon", "--config", self.folder / "ngircd.conf")
        self._wait(self._listens, "ngircd")


class InspIRCd(_Server):
    def __init__(self, more_modules="ircv3_batch"):
        super().__init__()
        self.tls_port = free_port()
        self._link_port = free_port()
        self._modules = f"{_MODULES} {more_modules}".split()
        self._accounts = set()
        self._clerk = None

    @property
    def ca_file(self):
        return self.folder / "cert.pem"

    def _configure(self):
        facts = {
            "folder": self.folder,
            "port": self.port,
            "tls_port": self.tls_port,
            "link_port": self._link_port,
        }
        modules = "".join(f'<module name="{name}">\n' for name in self._modules)
        (self.folder / "inspircd.conf").write_text(_INSPIRCD.format(**facts) + modules)
        (self.folder / "services.conf").write_text(
            _ANOPE.format(**facts).replace("; ", "\n").replace("{ ", "{\n")
        )
        for command in (
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem "
            "-days 2 -subj /CN=irc.test -addext subjectAltName=IP:127.0.0.1",
            "genpkey -genparam -algorithm DH -pkeyopt group:ffdhe2048 -out dh.pem",
        ):
            subprocess.run(
                [_program("openssl"), *command.split()], cwd=self.folder, check=True, capture_output=True
            )

    def start(self):
        inspircd, anope = _program("inspircd"), _program("anope")
        self._accounts.clear()
        self._run(inspircd, "--nofork", "--nopid", "--config", self.folder / "inspircd.conf")
        self._wait(self._listens, "InspIRCd")
        folders = [f"--{kind}dir={self.folder}" for kind in ("conf", "db", "log")]
        self._run(anope, "--nofork", "--modulesdir=/usr/lib/anope", *folders)
        # InspIRCd lets new connections in only once a second, so one client registers every account.
        self._clerk = IrcClient(self.port, "clerk")
        self._wait(lambda: self._clerk.is_on("NickServ"), "Anope")

    def kill(self):
        if self._clerk:
            self._clerk.close()
        super().kill()

    def register(self, nick):
        """Makes an account, whose password is `PASSWORD`."""
        if nick not in self._accounts:
            self._clerk.rename(nick)
            self._clerk.ask_nickserv(f"REGISTER {PASSWORD}")
            self._clerk.rename("clerk")
            self._accounts.add(nick)

    def cloak(self, nick, host):
        self._clerk.do("OPER clerk clerk", f"CHGHOST {nick} {host}")
        assert host in self._clerk.do(f"WHOIS {nick}")[0].params

    def settings(self, *channels):
        """For `stack.start_adapter`: TLS and SASL, and no pacing."""
        self.register(BOT)
        return super().settings(*channels) | {
            "irc_url": f"ircs://127.0.0.1:{self.tls_port}",
            "irc_ca_file": str(self.ca_file),
            "irc_password": PASSWORD,
        }

    def client(self, nick, channel=None, *, account=None, **options):
        """With `account`, which is a name or True for the nick, they are logged in."""
        if not account:
            return super().client(nick, channel, **options)
        account = nick if account is True else account
        self.register(account)
        return super().client(nick, channel, login=(account, PASSWORD), **options)
