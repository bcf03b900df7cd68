"""Giving an existing account a league or a team. Newcomers are invited from the desk's People page."""

from django import forms
from django.contrib import admin

from rankings.admin.team_select import TeamField
from rankings.models.people import Coach, Scorekeeper


class CoachForm(forms.ModelForm):
    team = TeamField()


@admin.register(Coach)
class CoachAdmin(admin.ModelAdmin):
    form = CoachForm
    list_display = ["user", "team", "team__league"]
    list_filter = ["team__league"]
    list_select_related = ["user", "team__league"]
    search_fields = ["user__username", "team__name"]


@admin.register(Scorekeeper)
class ScorekeeperAdmin(admin.ModelAdmin):
    list_display = ["user", "league"]
    list_filter = ["league"]
    search_fields = ["user__username"]
