import '@angular/compiler';
import { Component, signal } from '@angular/core';
import { CdkDrag, CdkDropList, moveItemInArray } from '@angular/cdk/drag-drop';
import { MatAutocompleteModule } from '@angular/material/autocomplete';
import { MatCheckboxModule } from '@angular/material/checkbox';
import { provideNativeDateAdapter } from '@angular/material/core';
import { MatDatepickerModule } from '@angular/material/datepicker';
import { MatExpansionModule } from '@angular/material/expansion';
import { MatInputModule } from '@angular/material/input';
import { MatSelectModule } from '@angular/material/select';
import { MatSlideToggleModule } from '@angular/material/slide-toggle';
import { MatSliderModule } from '@angular/material/slider';
import { bootstrapApplication } from '@angular/platform-browser';
import './node_modules/@angular/material/prebuilt-themes/azure-blue.css';
import { FRUIT, TASKS, received, show } from './scene';

const field = (label, control) => `<mat-form-field><mat-label>Note</mat-label><input matInput (input)="received('note')"></mat-form-field>
  <mat-form-field><mat-label>${label}</mat-label>${control}</mat-form-field>`;
const OPTIONS = '@for (name of FRUIT; track name) { <mat-option [value]="name">{{ name }}</mat-option> }';

class Scene {
  FRUIT = FRUIT;
  first = ['Apple'];
  tasks = signal(TASKS);
  received = received;

  drop({ previousIndex, currentIndex }) {
    const tasks = [...this.tasks()];
    moveItemInArray(tasks, previousIndex, currentIndex);
    this.tasks.set(tasks);
    received(tasks);
  }
}

// Each scene is a template and what it imports.
show({
  select: [field('Fruit', `<mat-select (valueChange)="received($event)">${OPTIONS}</mat-select>`), MatInputModule, MatSelectModule],
  multiple: [field('Fruit', `<mat-select multiple [value]="first" (valueChange)="received($event)">${OPTIONS}</mat-select>`), MatInputModule, MatSelectModule],
  autocomplete: [field('Fruit', `<input matInput [matAutocomplete]="list">
    <mat-autocomplete #list (optionSelected)="received($event.option.value)">${OPTIONS}</mat-autocomplete>`), MatInputModule, MatAutocompleteModule],
  date: [field('Due date', `<input matInput [matDatepicker]="picker" (dateChange)="received($event.value?.toDateString())">
    <mat-datepicker-toggle matIconSuffix [for]="picker" /><mat-datepicker #picker />`), MatInputModule, MatDatepickerModule],
  slider: ['<label for="volume">Volume</label><mat-slider step="5"><input id="volume" matSliderThumb value="20" (valueChange)="received($event)"></mat-slider>', MatSliderModule],
  toggle: ['<mat-slide-toggle (change)="received($event.checked)">Dark mode</mat-slide-toggle>', MatSlideToggleModule],
  checkbox: ['<mat-checkbox checked (change)="received($event.checked)">Send me offers</mat-checkbox>', MatCheckboxModule],
  panel: [`<mat-expansion-panel (expandedChange)="received($event)">
    <mat-expansion-panel-header><mat-panel-title>Delivery</mat-panel-title></mat-expansion-panel-header>Ships in two days</mat-expansion-panel>`, MatExpansionModule],
  drag: [`<div cdkDropList (cdkDropListDropped)="drop($event)">
    @for (task of tasks(); track task) { <div cdkDrag style="padding: 16px; border: 1px solid">{{ task }}</div> }</div>`, CdkDropList, CdkDrag],
}, ([template, ...imports], root) => {
  bootstrapApplication(Component({ selector: root.localName, template, imports })(Scene), { providers: [provideNativeDateAdapter()] });
});
