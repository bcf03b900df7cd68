import django.core.validators
import django.db.models.deletion
import django.db.models.functions.comparison
from django.conf import settings
from django.db import migrations, models

import rankings.models.league
import rankings.models.publication


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Feed",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "url",
                    models.URLField(
                        help_text="For a Google Sheet: File, Share, Publish to web, as CSV.",
                        max_length=1000,
                        validators=[django.core.validators.URLValidator(["http", "https"])],
                        verbose_name="address of the file",
                    ),
                ),
                (
                    "minutes",
                    models.PositiveSmallIntegerField(
                        choices=[(5, "5 minutes"), (15, "15 minutes"), (60, "Hour"), (360, "6 hours"), (1440, "Day")],
                        default=15,
                        verbose_name="check every",
                    ),
                ),
                ("enabled", models.BooleanField(default=True, verbose_name="switched on")),
                (
                    "season",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Only if the dates have no year.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1800),
                            django.core.validators.MaxValueValidator(2200),
                        ],
                    ),
                ),
                (
                    "date_order",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("month-first", "Month first: 3/4 is March 4"),
                            ("day-first", "Day first: 3/4 is 3 April"),
                        ],
                        help_text="Only if dates such as 3/4 leave it in doubt.",
                        max_length=12,
                    ),
                ),
                ("due_at", models.DateTimeField(editable=False, null=True)),
                ("checked_at", models.DateTimeField(editable=False, null=True)),
                ("failure", models.TextField(blank=True, editable=False)),
            ],
        ),
        migrations.CreateModel(
            name="Game",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("date", models.DateField()),
                ("time", models.TimeField(blank=True, help_text="The start, in the league's time zone.", null=True)),
                (
                    "number",
                    models.PositiveSmallIntegerField(
                        default=1, help_text="2 for a doubleheader's second.", verbose_name="game of the day"
                    ),
                ),
                ("neutral", models.BooleanField(default=False, verbose_name="neutral site")),
                (
                    "stage",
                    models.CharField(
                        choices=[("regular", "Regular"), ("postseason", "Postseason"), ("exhibition", "Exhibition")],
                        default="regular",
                        max_length=12,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("scheduled", "Scheduled"),
                            ("final", "Final"),
                            ("postponed", "Postponed"),
                            ("cancelled", "Cancelled"),
                            ("forfeit", "Forfeit"),
                        ],
                        default="scheduled",
                        max_length=12,
                    ),
                ),
                ("home_score", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("away_score", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("overtimes", models.PositiveSmallIntegerField(default=0)),
                (
                    "forfeited_by",
                    models.CharField(blank=True, choices=[("home", "Home"), ("away", "Away")], max_length=4),
                ),
                (
                    "shootout_winner",
                    models.CharField(
                        blank=True,
                        choices=[("home", "Home"), ("away", "Away")],
                        max_length=4,
                        verbose_name="shoot-out winner",
                    ),
                ),
                (
                    "best_of",
                    models.PositiveSmallIntegerField(
                        blank=True, help_text="Volleyball: 1, 3 or 5. Empty lets the score tell.", null=True
                    ),
                ),
                (
                    "really_played",
                    models.BooleanField(
                        default=False,
                        help_text="In basketball and football, 2-0 and 1-0 count as forfeits unless this is ticked.",
                    ),
                ),
                ("in_standings", models.BooleanField(default=True, verbose_name="counts in standings")),
                ("version", models.PositiveIntegerField(default=0, editable=False)),
            ],
        ),
        migrations.CreateModel(
            name="Heartbeat",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("seen_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="League",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100)),
                (
                    "slug",
                    models.SlugField(
                        help_text="The league's pages live at /address/.",
                        unique=True,
                        validators=[rankings.models.league.validate_league_slug],
                        verbose_name="address",
                    ),
                ),
                (
                    "association",
                    models.CharField(blank=True, help_text="Groups leagues on the home page.", max_length=100),
                ),
                ("sport", models.CharField(choices=rankings.models.league.sport_choices, max_length=20)),
                (
                    "time_zone",
                    models.CharField(
                        choices=rankings.models.league.time_zone_choices, default="America/Chicago", max_length=60
                    ),
                ),
                ("is_demo", models.BooleanField(default=False, editable=False)),
                (
                    "default_method",
                    models.CharField(
                        choices=rankings.models.league.method_choices,
                        default=rankings.models.league.first_method,
                        max_length=20,
                        verbose_name="opens on",
                    ),
                ),
                ("hidden_methods", models.JSONField(blank=True, default=list)),
                (
                    "division_order",
                    models.TextField(blank=True, help_text="One division a line. Any others follow by name."),
                ),
                (
                    "elo_cap",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Empty for the sport's own.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(200),
                        ],
                        verbose_name="margin cap",
                    ),
                ),
                (
                    "elo_k",
                    models.FloatField(
                        blank=True,
                        help_text="Empty for the sport's own. In volleyball this is for a best of 5.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(500),
                        ],
                        verbose_name="K (game power)",
                    ),
                ),
                (
                    "elo_divisor",
                    models.FloatField(
                        default=175.0,
                        help_text="The rating gap at which one team is expected to take ten times the other's share of a game.",
                        validators=[
                            django.core.validators.MinValueValidator(25),
                            django.core.validators.MaxValueValidator(2000),
                        ],
                        verbose_name="rating divisor",
                    ),
                ),
                (
                    "elo_carry_over",
                    models.FloatField(
                        default=0.7,
                        help_text="The share of a team's rating that it keeps for the next season: 0.7 is 70%.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="carry-over",
                    ),
                ),
                (
                    "rpi_own",
                    models.FloatField(
                        default=0.25,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="own record",
                    ),
                ),
                (
                    "rpi_opponents",
                    models.FloatField(
                        default=0.5,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="opponents",
                    ),
                ),
                (
                    "rpi_second_opponents",
                    models.FloatField(
                        default=0.25,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                        verbose_name="opponents' opponents",
                    ),
                ),
                (
                    "rpi_road_win",
                    models.FloatField(
                        default=1.4,
                        validators=[
                            django.core.validators.MinValueValidator(0.1),
                            django.core.validators.MaxValueValidator(3),
                        ],
                        verbose_name="a road win or home loss counts",
                    ),
                ),
                (
                    "rpi_home_win",
                    models.FloatField(
                        default=0.6,
                        validators=[
                            django.core.validators.MinValueValidator(0.1),
                            django.core.validators.MaxValueValidator(3),
                        ],
                        verbose_name="a home win or road loss counts",
                    ),
                ),
            ],
            options={
                "ordering": ["association", "name"],
            },
        ),
        migrations.CreateModel(
            name="School",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=150)),
                ("slug", models.SlugField(max_length=100, unique=True, verbose_name="address")),
                ("is_demo", models.BooleanField(default=False, editable=False)),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Season",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "year",
                    models.PositiveSmallIntegerField(
                        help_text="A season that spans New Year is named for its last year.",
                        validators=[
                            django.core.validators.MinValueValidator(1800),
                            django.core.validators.MaxValueValidator(2200),
                        ],
                    ),
                ),
                ("start", models.DateField(verbose_name="first day")),
                ("end", models.DateField(verbose_name="last day")),
                (
                    "has_team_list",
                    models.BooleanField(
                        default=False,
                        help_text="A team that is not on the list then comes in unrated, as an outside opponent.",
                        verbose_name="team list is complete",
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="seasons", to="rankings.league"
                    ),
                ),
            ],
            options={
                "ordering": ["league_id", "start"],
            },
        ),
        migrations.CreateModel(
            name="Branding",
            fields=[
                ("id", models.PositiveSmallIntegerField(default=1, editable=False, primary_key=True, serialize=False)),
                ("name", models.CharField(default="Fieldhouse", max_length=60, verbose_name="site name")),
                (
                    "accent",
                    models.CharField(
                        blank=True,
                        help_text="For links and highlights. It is darkened or lightened as far as is needed to stay readable.",
                        max_length=7,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A#[0-9a-fA-F]{6}\\Z", "Give a colour such as #14569e."
                            )
                        ],
                        verbose_name="accent colour",
                    ),
                ),
                ("logo", models.BinaryField(blank=True, default=bytes)),
            ],
            options={
                "verbose_name": "site name, logo and colour",
                "verbose_name_plural": "site name, logo and colour",
                "constraints": [models.CheckConstraint(condition=models.Q(("id", 1)), name="one_branding")],
            },
        ),
        migrations.CreateModel(
            name="Changeset",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("username", models.CharField(blank=True, max_length=150)),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("admin", "Admin"),
                            ("desk", "Score desk"),
                            ("import", "Import"),
                            ("feed", "Feed"),
                            ("report", "Coach's report"),
                            ("merge", "Team merge"),
                            ("revert", "Revert"),
                        ],
                        max_length=10,
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=200)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="changesets", to="rankings.league"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="FanNote",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("home_score", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("away_score", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("game_version", models.PositiveIntegerField()),
                ("text", models.CharField(blank=True, max_length=500)),
                ("sender", models.CharField(max_length=64)),
                ("handled", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(auto_now_add=True, db_index=True)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="fan_notes", to="rankings.game"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="HeldChange",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("before", models.JSONField(null=True)),
                ("after", models.JSONField()),
                ("dismissed", models.BooleanField(default=False)),
                (
                    "feed",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="held_changes", to="rankings.feed"
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rankings.game"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Publication",
            fields=[
                (
                    "league",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="publication",
                        serialize=False,
                        to="rankings.league",
                    ),
                ),
                ("ratings_edition", models.PositiveBigIntegerField(default=0)),
                ("tuning_edition", models.PositiveBigIntegerField(default=0)),
                (
                    "page_version",
                    models.PositiveBigIntegerField(default=rankings.models.publication.first_page_version),
                ),
                ("engine_version", models.PositiveIntegerField(default=rankings.models.publication.engine_version)),
                ("published_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Import",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("admin", "Admin"),
                            ("desk", "Score desk"),
                            ("import", "Import"),
                            ("feed", "Feed"),
                            ("report", "Coach's report"),
                            ("merge", "Team merge"),
                            ("revert", "Revert"),
                        ],
                        default="import",
                        max_length=10,
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("checking", "Being checked"),
                            ("question", "Needs an answer"),
                            ("refused", "Refused"),
                            ("preview", "Waiting for your go-ahead"),
                            ("saving", "Being saved"),
                            ("done", "Imported"),
                            ("undone", "Undone"),
                        ],
                        db_index=True,
                        default="checking",
                        max_length=10,
                    ),
                ),
                ("data", models.BinaryField(default=bytes)),
                ("teams_data", models.BinaryField(default=bytes)),
                ("choices", models.JSONField(default=dict)),
                ("report", models.JSONField(default=dict)),
                ("progress", models.PositiveSmallIntegerField(default=0)),
                ("claimed_at", models.DateTimeField(null=True)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("side_effects", models.JSONField(default=dict)),
                (
                    "changeset",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="rankings.changeset",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="imports", to="rankings.league"
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.AddField(
            model_name="feed",
            name="league",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="feed", to="rankings.league"
            ),
        ),
        migrations.CreateModel(
            name="OutsideForecasts",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "url",
                    models.URLField(
                        max_length=500,
                        validators=[
                            django.core.validators.URLValidator(
                                ["http", "https"], message="Enter an address that starts with http:// or https://."
                            )
                        ],
                        verbose_name="link to the source",
                    ),
                ),
                ("uploaded_at", models.DateTimeField(auto_now_add=True)),
                ("first", models.DateField(editable=False, verbose_name="first game")),
                ("last", models.DateField(editable=False, verbose_name="last game")),
                ("sources", models.JSONField(default=list, editable=False)),
                ("names", models.JSONField(default=list, editable=False)),
                ("column_names", models.TextField(editable=False)),
                ("column_values", models.BinaryField()),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)s_uploads",
                        to="rankings.league",
                    ),
                ),
            ],
            options={
                "verbose_name": "file of outside forecasts",
                "verbose_name_plural": "outside forecasts",
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Tuning",
            fields=[
                (
                    "season",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="tuning",
                        serialize=False,
                        to="rankings.season",
                    ),
                ),
                ("constants", models.JSONField(default=dict)),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="season",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="games", to="rankings.season"
            ),
        ),
        migrations.CreateModel(
            name="Bracket",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100)),
                ("slug", models.SlugField(editable=False, max_length=100, verbose_name="address")),
                (
                    "start",
                    models.DateField(
                        help_text="Postseason games from this day on fill the bracket.", verbose_name="first day"
                    ),
                ),
                (
                    "end",
                    models.DateField(
                        blank=True,
                        help_text="Only needed if these teams may meet again in a later tournament.",
                        null=True,
                        verbose_name="last day",
                    ),
                ),
                ("hosted_rounds", models.JSONField(blank=True, default=list)),
                (
                    "games_per_round",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Usually empty. A limit (for each region) gives top seeds more byes: 14 teams with a limit of 4 gives the top four a double bye, and 1 makes a stepladder.",
                        null=True,
                        validators=[django.core.validators.MinValueValidator(1)],
                        verbose_name="most games in a round",
                    ),
                ),
                ("odds_date", models.DateField(editable=False, null=True)),
                ("odds_are_final", models.BooleanField(default=False, editable=False)),
                ("redrawn_on", models.DateField(editable=False, null=True)),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="brackets", to="rankings.season"
                    ),
                ),
            ],
            options={
                "ordering": ["-start", "name"],
            },
        ),
        migrations.CreateModel(
            name="Snapshot",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("date", models.DateField()),
                ("team_count", models.PositiveIntegerField()),
                ("figure_names", models.TextField()),
                ("figure_values", models.BinaryField()),
                ("game_names", models.TextField()),
                ("game_values", models.BinaryField()),
                ("team_names", models.TextField()),
                ("team_values", models.BinaryField()),
                (
                    "season",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="snapshots",
                        to="rankings.season",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="StaleMark",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.CharField(choices=[("ratings", "Ratings"), ("tuning", "Tuning")], max_length=10)),
                ("since", models.DateField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("failed_at", models.DateTimeField(null=True)),
                ("failure", models.TextField(blank=True)),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="stale_marks", to="rankings.league"
                    ),
                ),
            ],
            options={
                "verbose_name": "pending update",
            },
        ),
        migrations.CreateModel(
            name="Team",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(help_text="Today's name. Each season keeps its own.", max_length=150)),
                ("slug", models.SlugField(editable=False, max_length=100, verbose_name="address")),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="teams", to="rankings.league"
                    ),
                ),
                (
                    "school",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="teams",
                        to="rankings.school",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("date", models.DateField()),
                ("number", models.PositiveSmallIntegerField(default=1)),
                ("neutral", models.BooleanField(default=False)),
                ("home_score", models.PositiveSmallIntegerField(null=True)),
                ("away_score", models.PositiveSmallIntegerField(null=True)),
                ("overtimes", models.PositiveSmallIntegerField(default=0)),
                (
                    "ending",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("", "Played"),
                            ("really_played", "Really Played"),
                            ("home_shootout", "Home Shootout"),
                            ("away_shootout", "Away Shootout"),
                            ("home_forfeit", "Home Forfeit"),
                            ("away_forfeit", "Away Forfeit"),
                            ("postponed", "Postponed"),
                            ("cancelled", "Cancelled"),
                            ("scheduled", "Scheduled"),
                        ],
                        max_length=16,
                    ),
                ),
                ("declined", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "game",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to="rankings.game",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "away",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="away_reports", to="rankings.team"
                    ),
                ),
                (
                    "home",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="home_reports", to="rankings.team"
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="reports", to="rankings.team"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "name",
                    models.CharField(
                        blank=True, help_text="Empty for today's name.", max_length=150, verbose_name="name that season"
                    ),
                ),
                ("conference", models.CharField(blank=True, max_length=100)),
                ("division", models.CharField(blank=True, max_length=100)),
                ("rated", models.BooleanField(default=True, help_text="Games with an unrated team enter no rating.")),
                (
                    "starting_rating",
                    models.FloatField(
                        blank=True,
                        help_text="The Elo rating to open at. Empty carries last season's over.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(3000),
                        ],
                    ),
                ),
                (
                    "needs_review",
                    models.BooleanField(
                        default=False, help_text="It came in with a game and was not on the team list."
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="memberships", to="rankings.season"
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="memberships", to="rankings.team"
                    ),
                ),
            ],
            options={
                "verbose_name": "team in a season",
                "verbose_name_plural": "teams by season",
            },
        ),
        migrations.CreateModel(
            name="LedgerEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("written_at", models.DateTimeField()),
                ("frozen_at", models.DateTimeField()),
                ("date", models.DateField()),
                ("number", models.PositiveSmallIntegerField()),
                ("neutral", models.BooleanField()),
                ("margin", models.FloatField()),
                ("spread", models.FloatField()),
                ("home_win", models.FloatField()),
                ("tie", models.FloatField()),
                ("away_win", models.FloatField()),
                ("home_win_if_decided", models.FloatField()),
                ("home_score", models.FloatField(null=True)),
                ("away_score", models.FloatField(null=True)),
                ("as_of", models.DateField()),
                ("unlinked", models.BooleanField()),
                (
                    "game",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="rankings.game",
                    ),
                ),
                (
                    "league",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ledger",
                        to="rankings.league",
                    ),
                ),
                (
                    "away",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="rankings.team"
                    ),
                ),
                (
                    "home",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="rankings.team"
                    ),
                ),
            ],
            options={
                "verbose_name": "published forecast",
            },
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("label", models.CharField(blank=True, max_length=100, verbose_name="who it is for")),
                ("token_hash", models.CharField(editable=False, max_length=64, unique=True)),
                ("expires_at", models.DateTimeField()),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="invitations", to="rankings.league"
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="rankings.team",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="game",
            name="away",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="away_games", to="rankings.team"
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="home",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="home_games", to="rankings.team"
            ),
        ),
        migrations.CreateModel(
            name="FormerAddress",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("slug", models.SlugField(max_length=100)),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="former_addresses", to="rankings.team"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.PositiveSmallIntegerField()),
                ("region", models.CharField(blank=True, max_length=60)),
                ("seed", models.PositiveSmallIntegerField()),
                ("opening_odds", models.JSONField(default=list)),
                (
                    "bracket",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="entries", to="rankings.bracket"
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="bracket_entries", to="rankings.team"
                    ),
                ),
            ],
            options={
                "verbose_name": "place in a bracket",
                "verbose_name_plural": "places in brackets",
                "ordering": ["position"],
            },
        ),
        migrations.CreateModel(
            name="Coach",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="coaching",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="coaches", to="rankings.team"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "coaches",
            },
        ),
        migrations.CreateModel(
            name="Alias",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=150)),
                ("key", models.TextField(editable=False)),
                (
                    "league",
                    models.ForeignKey(
                        editable=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="aliases",
                        to="rankings.league",
                    ),
                ),
                (
                    "team",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="aliases", to="rankings.team"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "aliases",
            },
        ),
        migrations.CreateModel(
            name="GameChange",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("before", models.JSONField(null=True)),
                ("after", models.JSONField(null=True)),
                ("is_correction", models.BooleanField(default=False)),
                (
                    "changeset",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="changes", to="rankings.changeset"
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="changes",
                        to="rankings.game",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(condition=models.Q(("is_correction", True)), fields=["changeset"], name="corrections")
                ],
            },
        ),
        migrations.CreateModel(
            name="Dismissal",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=100)),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="dismissals", to="rankings.league"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("league", "key"), name="dismissed_once")],
            },
        ),
        migrations.CreateModel(
            name="ColumnChoice",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("shape", models.CharField(max_length=500)),
                ("columns", models.JSONField()),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="column_choices", to="rankings.league"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("league", "shape"), name="one_choice_a_shape")],
            },
        ),
        migrations.CreateModel(
            name="OutsideRanking",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "url",
                    models.URLField(
                        max_length=500,
                        validators=[
                            django.core.validators.URLValidator(
                                ["http", "https"], message="Enter an address that starts with http:// or https://."
                            )
                        ],
                        verbose_name="link to the source",
                    ),
                ),
                ("uploaded_at", models.DateTimeField(auto_now_add=True)),
                ("source", models.CharField(help_text="As readers know it, such as Coaches' poll.", max_length=60)),
                ("date", models.DateField(help_text="The last day whose games it includes.", verbose_name="as of")),
                ("ranks", models.JSONField(default=dict, editable=False)),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)s_uploads",
                        to="rankings.league",
                    ),
                ),
            ],
            options={
                "ordering": ["-date", "source"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("league", "source", "date"),
                        name="one_outside_ranking_a_day",
                        violation_error_message="This source already has a ranking for that date. Open it to replace its file.",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Scorekeeper",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="scorekeepers", to="rankings.league"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="scorekeeping",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("user", "league"), name="scorekeeper_once_a_league")],
            },
        ),
        migrations.AddConstraint(
            model_name="season",
            constraint=models.UniqueConstraint(
                fields=("league", "year"),
                name="one_season_a_year",
                violation_error_message="This league already has a season of that year.",
            ),
        ),
        migrations.AddConstraint(
            model_name="season",
            constraint=models.CheckConstraint(
                condition=models.Q(("start__lte", models.F("end"))),
                name="season_starts_before_it_ends",
                violation_error_message="A season cannot end before it starts.",
            ),
        ),
        migrations.AddConstraint(
            model_name="bracket",
            constraint=models.UniqueConstraint(fields=("season", "slug"), name="one_bracket_an_address"),
        ),
        migrations.AddConstraint(
            model_name="snapshot",
            constraint=models.UniqueConstraint(fields=("season", "date"), name="one_snapshot_a_day"),
        ),
        migrations.AddConstraint(
            model_name="team",
            constraint=models.UniqueConstraint(fields=("league", "slug"), name="one_team_an_address"),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(
                fields=("season", "team"),
                name="team_once_a_season",
                violation_error_message="This team is already in that season.",
            ),
        ),
        migrations.AddIndex(
            model_name="ledgerentry",
            index=models.Index(fields=["league", "frozen_at"], name="ledger_by_freezing"),
        ),
        migrations.AddIndex(
            model_name="ledgerentry",
            index=models.Index(fields=["league", "date"], name="ledger_by_date"),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                models.F("season"),
                models.F("date"),
                django.db.models.functions.comparison.Least("home", "away"),
                django.db.models.functions.comparison.Greatest("home", "away"),
                models.F("number"),
                name="game_entered_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(("home", models.F("away")), _negated=True), name="game_has_two_teams"
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("away_score__isnull", True),
                        ("home_score__isnull", True),
                        models.Q(("status", "final"), _negated=True),
                    ),
                    models.Q(
                        ("away_score__isnull", False),
                        ("home_score__isnull", False),
                        ("status__in", ("final", "forfeit")),
                    ),
                    _connector="OR",
                ),
                name="game_score_fits_status",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("forfeited_by__in", ["home", "away"]), ("status", "forfeit")),
                    models.Q(("forfeited_by", ""), models.Q(("status", "forfeit"), _negated=True)),
                    _connector="OR",
                ),
                name="forfeit_names_a_side",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("bracket", "team"), name="team_once_a_bracket"),
        ),
        migrations.AddConstraint(
            model_name="coach",
            constraint=models.UniqueConstraint(fields=("user", "team"), name="coach_once_a_team"),
        ),
        migrations.AddConstraint(
            model_name="alias",
            constraint=models.UniqueConstraint(fields=("league", "key"), name="one_team_a_name"),
        ),
    ]
